"""Replies as Slack's blocks and text. Nothing here does I/O."""
