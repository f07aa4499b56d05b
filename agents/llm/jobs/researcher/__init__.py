"""The researcher's jobs."""
