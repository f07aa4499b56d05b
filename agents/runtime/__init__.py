"""What runs the flow on ADK: the workflow and runner, artifacts, step cache and budget."""
