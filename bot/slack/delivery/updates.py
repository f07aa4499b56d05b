"""Edits to our messages. Slack allows a workspace about 50 a minute, so no turn waits for one."""

import asyncio
import time
from contextlib import suppress

import structlog
from redis.exceptions import RedisError
from slack_sdk.web.async_client import AsyncWebClient

from bot.background import Background
from bot.slack.calls import RateLimited, Refused, RootDeleted, ThreadClosed, Unavailable, once
from bot.slack.render.plain import plain
from bot.slack.workspace import Thread
from bot.store.posts import OwedEdits, Post

log = structlog.get_logger(__name__)

_OFFER_SECONDS = 2
"""Droppable edits get 30 a minute, which leaves 20 for those that must land."""
_CATCH_UP_SECONDS = 1.2
_SECOND_TRY_SECONDS = 2
_LONGEST_WAIT_SECONDS = 3600
_LOOK_SECONDS = 0.25


class MessageUpdater:
    def __init__(self, client: AsyncWebClient, owed: OwedEdits, background: Background) -> None:
        self._client = client
        self._owed = owed
        self._background = background

    async def offer(self, edit: Post) -> bool:
        """Makes the edit only if there is room for it now. False means offer it again later."""
        if await self._owed.longest_due() or not await self._owed.take_slot(_OFFER_SECONDS):
            return False
        with suppress(ThreadClosed):
            return await self._send(edit)
        return False

    async def insist(self, edit: Post) -> None:
        """Stores an edit that must land. It is tried at once, and then until it does."""
        await self._owed.add(edit, due_in=_SECOND_TRY_SECONDS)
        self._background.start(self._pay(edit))

    async def remove(self, thread: Thread, ts: str) -> None:
        """Deletes a message as surely as `insist` edits one. It is owed as an edit to nothing."""
        await self.insist(Post(thread=thread.id, ts=ts, text="", blocks=[]))

    async def catch_up(self) -> None:
        """Keeps making the edits that failed, or whose process died."""
        while True:
            wait = 0.0
            with suppress(RedisError):
                # No edit falls due sooner than this after it is stored, so none is slept through.
                wait = min(await self._owed.seconds_until_due(), _SECOND_TRY_SECONDS)
                edit = await self._owed.longest_due() if wait <= 0 else None
                if edit and await self._owed.take_slot(_CATCH_UP_SECONDS):
                    await self._owed.add(edit, due_in=_SECOND_TRY_SECONDS)
                    await self._pay(edit)
            await asyncio.sleep(max(wait, _LOOK_SECONDS))

    async def _pay(self, edit: Post) -> None:
        try:
            if await self._send(edit):
                await self._owed.remove(edit)
        except RootDeleted:
            await self._owed.remove(edit)
        except ThreadClosed:
            # The thread may stay closed for months, so an older message is tried less often.
            wait = min((time.time() - float(edit.ts)) / 10, _LONGEST_WAIT_SECONDS)
            await self._owed.add(edit, due_in=max(wait, _SECOND_TRY_SECONDS))

    async def _send(self, edit: Post) -> bool:
        """Sends the edit, and returns False if another try could help. Raises ThreadClosed."""
        channel = Thread.named(edit.thread).channel
        try:
            await once(
                self._client.chat_update(
                    channel=channel, ts=edit.ts, text=edit.text, blocks=edit.blocks
                )
                if edit.blocks
                else self._client.chat_delete(channel=channel, ts=edit.ts)
            )
        except RateLimited as limit:
            await self._owed.pause(limit.seconds)
            return False
        except Unavailable:
            return False
        except Refused as failure:
            if (blocks := plain(edit.blocks)) != edit.blocks:
                return await self._send(edit.model_copy(update={"blocks": blocks}))
            log.info("an edit was refused", thread=edit.thread, error=str(failure))
        return True
