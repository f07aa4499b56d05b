"""The router's jobs."""
