"""Marks what we hand to a person's Slack client, which could send back anything."""

import hmac

from slack_sdk.web.async_client import AsyncWebClient


def seal(client: AsyncWebClient, user: str, facts: str) -> str:
    """A mark that only this app can make, for these facts in this person's hands."""
    return hmac.new(str(client.token).encode(), f"{user} {facts}".encode(), "sha256").hexdigest()
