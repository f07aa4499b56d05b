"""Slack in and out: payloads become requests, sections become messages."""
