"""A turn's one progress card: posted before its sections, then edited in place."""

import asyncio
from contextlib import suppress

from agents.concurrency import heed_cancellation
from agents.contract import Progress
from bot.slack.delivery.poster import Publisher, post_name
from bot.slack.render.cards import progress_card

_OFFER_SECONDS = 0.25


class Card:
    def __init__(self, publisher: Publisher, turn: str) -> None:
        self._publisher = publisher
        self._turn = turn
        self._progress: Progress | None = None
        self._wanted = asyncio.Event()
        self._placed = asyncio.Event()
        self._over = asyncio.Event()

    def show(self, progress: Progress) -> None:
        self._progress = progress
        self._wanted.set()

    async def finish(self) -> None:
        """Returns once sections can follow, which is without waiting for any edit."""
        self._over.set()
        self._wanted.set()
        await self._placed.wait()

    async def run(self) -> None:
        """Keeps the card up to date until `finish` is called."""
        publisher, posts = self._publisher, self._publisher.posts
        await self._wanted.wait()
        # A turn that is run again may report nothing, and still has its old card to finish.
        shown = self._progress = self._progress or await posts.card(self._turn)
        if not shown:
            self._placed.set()
            return
        await posts.open_card(self._turn, shown)
        await posts.set_language(shown.language)
        card = progress_card(shown, self._turn)
        post = await publisher.post(self._turn, "progress", 0, card, shown.language)
        self._placed.set()
        if post:
            await self._follow(post.ts, shown)
        await posts.close_card(self._turn)

    async def abandon(self) -> None:
        """Takes the Stop button off the card of a turn that will never end."""
        publisher, posts = self._publisher, self._publisher.posts
        ts = await posts.receipt(post_name("progress", self._turn, 0))
        if ts and (shown := await posts.card(self._turn)):
            final = progress_card(shown.model_copy(update={"finished": True}), self._turn)
            await publisher.editor.insist(publisher.as_post(ts, final))
        await posts.close_card(self._turn)

    async def _follow(self, ts: str, shown: Progress) -> None:
        publisher = self._publisher
        while not await self._is_over():
            heed_cancellation()
            if (latest := self._progress) and latest != shown:
                await publisher.lane.confirm()
                edit = publisher.as_post(ts, progress_card(latest, self._turn))
                if await publisher.editor.offer(edit):
                    shown = latest
        final = (self._progress or shown).model_copy(update={"finished": True})
        await publisher.posts.open_card(self._turn, final)
        await publisher.lane.confirm()
        await publisher.editor.insist(publisher.as_post(ts, progress_card(final, self._turn)))

    async def _is_over(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(_OFFER_SECONDS):
                await self._over.wait()
        return self._over.is_set()
