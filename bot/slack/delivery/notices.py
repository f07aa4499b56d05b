"""Private notices and reactions. Nothing waits for one, and losing one stops no work."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Person
from agents.messages import say
from bot.background import Background
from bot.slack.calls import RootDeleted, SlackFailure, ThreadClosed, Unavailable, once, patiently
from bot.slack.delivery.poster import post_ephemeral
from bot.slack.people import People
from bot.slack.render.blocks import Message, mrkdwn
from bot.slack.render.text import escape
from bot.slack.workspace import Thread
from bot.store.posts import Posts
from bot.store.queue.lanes import Entry

log = structlog.get_logger(__name__)

REACTION = "eyes"
_NOTICE_SECONDS = 60
_LANGUAGE_SECONDS = 1


@dataclass(frozen=True)
class Notices:
    client: AsyncWebClient
    redis: Redis
    people: People
    background: Background

    def tell(
        self,
        thread: Thread,
        person: Person,
        key: str,
        *,
        language: str = "",
        said: str = "",
        has_reply: bool = True,
    ) -> None:
        """Sends a private notice: in `language`, or the thread's, that of `said`, or their own."""

        async def attempt(notice: Message) -> None:
            try:
                await post_ephemeral(self.client, thread, person, notice, has_reply=has_reply)
            except RootDeleted:
                raise
            except ThreadClosed as closed:
                # The bot may be let back in while the person still waits for an answer.
                raise Unavailable(str(closed)) from None

        async def send() -> None:
            chosen = language or await self._language(thread, person, said)
            text = escape(say(chosen, key))
            notice = Message(text, [mrkdwn(text)])
            try:
                async with asyncio.timeout(_NOTICE_SECONDS):
                    await patiently(lambda: attempt(notice))
            except (SlackFailure, TimeoutError) as failure:
                log.warning("a private notice was lost", thread=thread.id, error=repr(failure))

        self.background.start(send())

    async def acknowledge(self, thread: Thread, note: Entry) -> None:
        """Lets its author know that a note has arrived, however many turns it waits behind."""
        request = note.request
        if not await Posts(self.redis, thread.id).acknowledge(request.id):
            return
        if not note.ts:
            self.tell(thread, request.author, "aside.noted", said=request.text)
            return
        try:
            await once(
                self.client.reactions_add(channel=thread.channel, timestamp=note.ts, name=REACTION)
            )
        except SlackFailure as failure:
            log.warning("a note got no reaction", thread=thread.id, error=str(failure))

    async def _language(self, thread: Thread, person: Person, said: str) -> str:
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(_LANGUAGE_SECONDS):
                if language := await Posts(self.redis, thread.id).language():
                    return language
        return await self.people.language(person, said)
