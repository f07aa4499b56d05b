"""A small eval set for each prompt. docs/measurements.md has the method."""
