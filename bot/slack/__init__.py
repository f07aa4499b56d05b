"""Slack in and out: payloads become requests, replies become messages."""
