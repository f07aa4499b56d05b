"""People's messages as lane entries, whether Slack delivers them or they have to be fetched."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Person, Request
from bot.slack.calls import Refused, RootDeleted, replies
from bot.slack.inbound.files import attachments
from bot.slack.people import is_from_a_person, is_from_outside
from bot.slack.render.text import from_slack
from bot.slack.workspace import Identity, Thread
from bot.store.queue.lanes import Entry


def entry_for(message: dict[str, Any], bot: Identity, *, announced: bool) -> Entry:
    """`announced` means that it is for the bot, whatever its words."""
    text = message.get("text", "")
    request = Request(
        id=message["ts"],
        author=Person(id=message["user"]),
        text=from_slack(text, bot.user_id),
        attachments=attachments(message),
        addressed=announced or bool(re.search(f"<@{bot.user_id}[|>]", text)),
        sent_at=moment(message["ts"]),
    )
    return Entry(request=request, ts=message["ts"])


async def said_after(client: AsyncWebClient, bot: Identity, thread: Thread, ts: str) -> list[Entry]:
    """What members have said in the thread since then, as far as Slack will tell."""
    said = []
    with suppress(Refused, RootDeleted):
        async for message in replies(client, thread, oldest=ts):
            if (
                Decimal(message["ts"]) > Decimal(ts)
                and is_from_a_person(message)
                and not is_from_outside(message, bot)
            ):
                said.append(entry_for(message, bot, announced=thread.channel.startswith("D")))
    return said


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


def timestamp(when: datetime) -> str:
    return f"{when.timestamp():.6f}"
