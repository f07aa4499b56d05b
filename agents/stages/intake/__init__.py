"""What a message brings: a topic, its brief, sources, and where the desk may look."""
