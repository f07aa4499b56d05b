"""People's messages as lane entries, whether Slack delivers them or they have to be fetched."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Person, Request
from bot.slack.calls import Refused, RootDeleted, replies
from bot.slack.inbound.attachments import attachments
from bot.slack.inbound.pasted import message_text
from bot.slack.workspace import Identity, Thread
from bot.store.queue.lanes import Entry


def entry_for(message: dict[str, Any], bot: Identity, *, announced: bool) -> Entry:
    """A message as a lane entry. `announced` says that it is for the bot, whatever its words."""
    text = message.get("text", "")
    request = Request(
        id=message["ts"],
        author=Person(id=message["user"]),
        text=message_text(message, bot.user_id),
        attachments=attachments(message, bot.user_id),
        addressed=announced or bool(re.search(f"<@{bot.user_id}[|>]", text)),
        sent_at=moment(message["ts"]),
    )
    return Entry(request=request, ts=message["ts"])


async def messages_after(client: AsyncWebClient, thread: Thread, ts: str) -> list[dict[str, Any]]:
    """The thread's messages since then, as far as Slack will tell."""
    found = []
    with suppress(Refused, RootDeleted):
        async for message in replies(client, thread, oldest=ts):
            if Decimal(message["ts"]) > Decimal(ts):
                found.append(message)
    return found


def deleted_root(event: dict[str, Any]) -> str | None:
    """The root that an event reports as deleted. One that has replies becomes a tombstone."""
    match event:
        case {"subtype": "message_changed", "message": {"subtype": "tombstone", "ts": str(ts)}}:
            return ts
        case {"subtype": "message_deleted", "deleted_ts": str(ts)}:
            return ts  # If it was a reply, no thread goes by this name.
    return None


def moment(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)
