"""The steps of the editorial process, run as ADK nodes."""
