"""The steps of the editorial process. Each takes a `Turn` and returns a `Change`."""
