"""Gets a post into a channel exactly once, across lost responses and changes of worker."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient

from bot.background import see_through
from bot.slack.calls import (
    RateLimited,
    Refused,
    RootDeleted,
    SlackFailure,
    Unavailable,
    once,
    patiently,
)
from bot.slack.render.blocks import Message
from bot.slack.workspace import Identity
from bot.store.connection import persistently
from bot.store.posts import Posts
from bot.store.queue.hold import Lane, LeaseLost

_LEAVING_SECONDS = 4

Recognise = Callable[[dict[str, Any]], str | None]
"""The receipt that a message stands for, if it is a copy of what is being sent."""


@dataclass(frozen=True)
class Sender:
    client: AsyncWebClient
    bot: Identity
    channel: str
    lane: Lane
    posts: Posts
    read: Callable[[str | None], AsyncIterator[dict[str, Any]]]
    """The messages among which a post in doubt must be, given the last one known to be there."""

    async def post(
        self, name: str, message: Message, metadata: dict[str, Any], *, root: str | None = None
    ) -> str:
        """Posts the message once and returns its timestamp. A copy is known by its metadata."""

        async def send() -> str:
            answer = await once(
                self.client.chat_postMessage(
                    channel=self.channel,
                    thread_ts=root,
                    text=message.text,
                    blocks=message.blocks,
                    metadata=metadata,
                    unfurl_links=False,
                    unfurl_media=False,
                )
            )
            ts: str = answer["ts"]
            if root and not answer["message"].get("thread_ts"):
                await self.take_back(ts)
                raise RootDeleted("the root was deleted")
            return ts

        def recognise(found: dict[str, Any]) -> str | None:
            label = found.get("metadata", {}).get("event_payload")
            return found["ts"] if label == metadata["event_payload"] else None

        if known := await self.posts.receipt(name):
            return known
        ts = await self.deliver(name, send, recognise)
        await self.posts.advance(ts)
        return ts

    async def deliver(
        self, name: str, send: Callable[[], Awaitable[str]], recognise: Recognise | None
    ) -> str:
        """Sends something unless it has arrived before, and returns Slack's receipt for it."""
        if receipt := await self.posts.receipt(name):
            return receipt
        since = await self.posts.latest()
        in_doubt = not await self.posts.intend(name)
        sending: asyncio.Task[str] | None = None

        async def keep_one(*receipts: str) -> str:
            """Takes back all copies but the first. A frozen worker can send after its successor."""
            first = await persistently(lambda: self.posts.settle(name, receipts[0]))
            if spare := set(receipts) - {first}:
                for receipt, ts in (await self._copies(recognise, since)).items():
                    if receipt in spare:
                        await self.take_back(ts)
            return first

        async def send_and_settle() -> str:
            nonlocal in_doubt
            try:
                return await keep_one(await send())
            except Unavailable as failure:
                in_doubt = in_doubt or not isinstance(failure, RateLimited)
                raise

        async def attempt() -> str:
            nonlocal sending
            # Slack may have stored the post before the connection broke, so look before posting.
            if in_doubt and (copies := await self._copies(recognise, since)):
                return await keep_one(*copies)
            await self.lane.confirm()
            sending = asyncio.create_task(send_and_settle())
            return await asyncio.shield(sending)

        async def leave_no_duplicate(last: asyncio.Task[str]) -> None:
            with suppress(Unavailable):
                await last
            if in_doubt and (first := await self.posts.receipt(name)):
                await keep_one(first, *await self._copies(recognise, since))

        try:
            return await patiently(attempt)
        except (asyncio.CancelledError, LeaseLost):
            if sending:
                await see_through(leave_no_duplicate(sending), _LEAVING_SECONDS)
            raise

    async def take_back(self, ts: str) -> None:
        with suppress(SlackFailure):
            await patiently(lambda: once(self.client.chat_delete(channel=self.channel, ts=ts)))

    async def _copies(self, recognise: Recognise | None, since: str | None) -> dict[str, str]:
        """The receipt of each copy that Slack holds, with the timestamp of its message."""
        copies: dict[str, str] = {}
        if not recognise:
            return copies
        # If the messages cannot be read, a second copy is better than none.
        with suppress(Refused):
            async for message in self.read(since):
                if message.get("user") == self.bot.user_id and (receipt := recognise(message)):
                    copies[receipt] = message["ts"]
        return copies
