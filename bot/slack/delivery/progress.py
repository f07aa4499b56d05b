"""A turn's one progress card: posted before its replies, then edited in place."""

import asyncio
from contextlib import suppress

from agents.concurrency import heed_cancellation
from agents.contract import Progress
from bot.slack.calls import unless_closed
from bot.slack.delivery.poster import Poster, post_name
from bot.slack.render.cards import progress_card

_OFFER_SECONDS = 0.25


class Card:
    def __init__(self, poster: Poster, turn: str) -> None:
        self._poster = poster
        self._turn = turn
        self._progress: Progress | None = None
        self._wanted = asyncio.Event()
        self._placed = asyncio.Event()
        self._over = asyncio.Event()

    def show(self, progress: Progress) -> None:
        self._progress = progress
        self._wanted.set()

    async def finish(self) -> None:
        """Returns once replies can follow, which is without waiting for any edit."""
        self._over.set()
        self._wanted.set()
        await self._placed.wait()

    async def run(self) -> None:
        """Keeps the card up to date until `finish` is called."""
        await unless_closed(self._run())
        self._placed.set()

    async def _run(self) -> None:
        poster, posts = self._poster, self._poster.posts
        await self._wanted.wait()
        # A turn that is run again may report nothing, and still has its old card to finish.
        shown = self._progress = self._progress or await posts.card(self._turn)
        if not shown:
            return
        await posts.open_card(self._turn, shown)
        await posts.set_language(shown.language)
        card = progress_card(shown, self._turn)
        post = await poster.post(self._turn, "progress", 0, card)
        self._placed.set()
        if post:
            await self._follow(post.ts, shown)
        await posts.close_card(self._turn)

    async def abandon(self) -> None:
        """Takes the Stop button off the card of a turn that will never end."""
        poster, posts = self._poster, self._poster.posts
        ts = await posts.receipt(post_name("progress", self._turn, 0))
        if ts and (shown := await posts.card(self._turn)):
            final = progress_card(shown.model_copy(update={"finished": True}), self._turn)
            await poster.updater.insist(poster.as_post(ts, final))
        await posts.close_card(self._turn)

    async def _follow(self, ts: str, shown: Progress) -> None:
        poster = self._poster
        while not await self._is_over():
            heed_cancellation()
            if (latest := self._progress) and latest != shown:
                await poster.lane.confirm()
                edit = poster.as_post(ts, progress_card(latest, self._turn))
                if await poster.updater.offer(edit):
                    shown = latest
        final = (self._progress or shown).model_copy(update={"finished": True})
        await poster.posts.open_card(self._turn, final)
        await poster.lane.confirm()
        await poster.updater.insist(poster.as_post(ts, progress_card(final, self._turn)))

    async def _is_over(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(_OFFER_SECONDS):
                await self._over.wait()
        return self._over.is_set()
