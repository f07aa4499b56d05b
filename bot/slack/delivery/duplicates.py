"""Slack tells us of our own posts, so any process can take back a duplicate whose sender died."""

from contextlib import suppress
from dataclasses import dataclass

from redis.asyncio import Redis
from slack_sdk.web.async_client import AsyncWebClient

from bot.slack.calls import Refused, ThreadClosed, once, replies
from bot.slack.delivery.poster import name_of
from bot.slack.workspace import Thread
from bot.store.posts import Posts


@dataclass(frozen=True)
class DuplicateCleaner:
    client: AsyncWebClient
    redis: Redis

    async def hear(self, thread: Thread, ts: str) -> None:
        """Deletes this post if it is a second copy. A failure is raised, so that Slack retries."""
        posts = Posts(self.redis, thread.id)
        if not await posts.is_contested():
            return
        with suppress(Refused, ThreadClosed):
            # An event is reported to come without its metadata's payload, so read the message.
            async for found in replies(self.client, thread, oldest=ts, latest=ts, inclusive=True):
                name = name_of(found) if found["ts"] == ts else None
                if name and await posts.receipt(name) not in (None, ts):
                    await once(self.client.chat_delete(channel=thread.channel, ts=ts))
