"""Getting posts, files and edits into Slack, each once."""
