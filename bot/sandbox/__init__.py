"""Stand-ins for Slack, the model and search, which the real clients reach over HTTP."""
