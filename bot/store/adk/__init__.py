"""ADK's session and artifact services, on Redis."""
