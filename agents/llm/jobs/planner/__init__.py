"""The planner's jobs."""
