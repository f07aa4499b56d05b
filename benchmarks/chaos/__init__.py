"""Takes threads to sign-off while everything around them fails, and counts what went wrong."""
