"""Gets a post into a channel exactly once, across lost responses and changes of worker."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient

from bot.slack.blocks import Message
from bot.slack.calls import (
    RateLimited,
    Refused,
    RootDeleted,
    SlackFailure,
    Unavailable,
    once,
    patiently,
)
from bot.slack.workspace import Identity
from bot.store.lanes import Lane
from bot.store.posts import Posts

_NO_RECEIPT = "-"

Recognise = Callable[[dict[str, Any]], bool]


@dataclass(frozen=True)
class Courier:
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
        """Returns the message's timestamp. Its metadata is what it is recognised by."""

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
                await self._take_back(ts)
                raise RootDeleted("the root was deleted")
            # A worker that froze just before sending can wake after its successor has posted.
            if (first := await self.posts.settle(name, ts)) != ts:
                await self._take_back(ts)
            return first

        def recognise(found: dict[str, Any]) -> bool:
            return bool(found.get("metadata", {}).get("event_payload") == metadata["event_payload"])

        return await self.deliver(name, send, recognise)

    async def deliver(
        self, name: str, send: Callable[[], Awaitable[str | None]], recognise: Recognise | None
    ) -> str:
        """Sends something unless it has arrived before. A message's receipt is its timestamp."""
        if receipt := await self.posts.receipt(name):
            return receipt
        in_doubt = not await self.posts.intend(name)

        async def attempt() -> str | None:
            nonlocal in_doubt
            # Slack may have stored the post before the connection broke, so look before posting.
            if in_doubt and recognise and (found := await self._find(recognise)):
                return found
            await self.lane.confirm()
            try:
                return await send()
            except Unavailable as failure:
                in_doubt = not isinstance(failure, RateLimited)
                raise

        ts = await patiently(attempt)
        receipt = await self.posts.settle(name, ts or _NO_RECEIPT)
        if ts:
            await self.posts.advance(ts)
        return receipt

    async def _find(self, recognise: Recognise) -> str | None:
        # If the messages cannot be read, a second copy is better than none.
        with suppress(Refused):
            async for message in self.read(await self.posts.latest()):
                if message.get("user") == self.bot.user_id and recognise(message):
                    return str(message["ts"])
        return None

    async def _take_back(self, ts: str) -> None:
        with suppress(SlackFailure):
            await patiently(lambda: once(self.client.chat_delete(channel=self.channel, ts=ts)))
