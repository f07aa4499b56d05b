"""Reads the thread itself, for what Slack's events and our store do not know."""

from typing import Any

from redis.asyncio import Redis

from agents.contract import Request
from bot.slack.delivery.poster import Poster, name_of
from bot.slack.inbound.messages import entry_for, messages_after
from bot.slack.people import is_from_a_person, is_from_outside
from bot.store.queue.lanes import append


async def catch_up(redis: Redis, poster: Poster, request: Request, *, at_rest: bool) -> None:
    """Queues the messages that Slack has yet to deliver, or delivered too early to be kept.

    `at_rest` says that no post is on its way. A post of ours with no receipt is then from after
    the backup that the store was restored from, so people may be looking at some other version.
    """
    thread, posts, bot = poster.thread, poster.posts, poster.bot
    since = await posts.heard_until() or f"{request.sent_at.timestamp():.6f}"
    found = await messages_after(poster.client, thread, since)
    for message in found:
        if is_from_a_person(message) and not is_from_outside(message, bot):
            entry = entry_for(message, bot, announced=thread.is_direct)
            await append(redis, thread.id, entry, joins=False)
        elif at_rest and await _is_unknown_reply(poster, message):
            await posts.disown_gates()
    await posts.set_heard_until(found[-1]["ts"] if found else since)


async def _is_unknown_reply(poster: Poster, message: dict[str, Any]) -> bool:
    name = name_of(message) if message.get("user") == poster.bot.user_id else None
    return bool(name and not name.startswith("progress/") and not await poster.posts.receipt(name))
