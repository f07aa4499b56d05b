"""Times Copydesk beside a bot built from ADK alone, against the same stand-ins."""
