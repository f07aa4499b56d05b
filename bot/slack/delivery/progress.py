"""A turn's one progress card: posted before its replies, then edited in place.

When the turn ends, the card stays only if it has tasks and it is known how they ended.
"""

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
        self._final: Progress | None = None
        self._wanted = asyncio.Event()
        self._placed = asyncio.Event()
        self._over = asyncio.Event()

    def show(self, progress: Progress) -> None:
        if progress.finished:
            self._final = progress
        else:
            self._progress = progress
            self._wanted.set()

    async def finish(self, *, halted: bool) -> None:
        """Ends the card. It returns as soon as replies can follow, and waits for no edit."""
        if halted and self._progress:
            self._final = self._progress.ended("waiting")  # What was running has not failed.
        # If the thread is closed to us, the card is posted by a later run that reports nothing.
        if self._final and await self._poster.posts.card(self._turn):
            await self._poster.posts.open_card(self._turn, self._final)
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
        shown = self._progress or await posts.card(self._turn)
        if not shown:
            return
        await posts.open_card(self._turn, shown)
        await posts.set_language(shown.language)
        card = progress_card(shown, self._turn)
        post = await poster.post(self._turn, "progress", 0, card)
        self._placed.set()
        if post:
            await self._follow(post.ts, shown)
            await poster.lane.confirm()
            await self._end(post.ts, self._final or shown)
        await posts.close_card(self._turn)

    async def abandon(self) -> None:
        """Ends the card of a turn that will never end."""
        posts = self._poster.posts
        ts = await posts.receipt(post_name("progress", self._turn, 0))
        if ts and (shown := await posts.card(self._turn)):
            await self._end(ts, shown)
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

    async def _end(self, ts: str, last: Progress) -> None:
        poster = self._poster
        if last.finished and last.tasks:
            await poster.updater.insist(poster.as_post(ts, progress_card(last, self._turn)))
        else:
            await poster.updater.remove(poster.thread, ts)

    async def _is_over(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(_OFFER_SECONDS):
                await self._over.wait()
        return self._over.is_set()
