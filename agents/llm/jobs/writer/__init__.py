"""The writer's jobs."""
