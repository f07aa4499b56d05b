"""Slack's payloads, parsed into requests and stored."""
