"""Finds out which request kills its process, since every other turn there dies with it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.queue.hold import Lane

DEATHS_TO_SUSPECT = 2


class Suspects:
    """Starts turns that keep dying one at a time, and blames only the latest for a death.

    A turn that is run again finds its finished steps, so a fatal one is soon back at its fault.
    """

    def __init__(self, head_start_seconds: float) -> None:
        self._head_start = head_start_seconds
        self._admitting = asyncio.Lock()
        self._latest: tuple[Lane, asyncio.Event] | None = None

    @asynccontextmanager
    async def watching(self, lane: Lane) -> AsyncIterator[None]:
        over = asyncio.Event()
        try:
            if lane.deaths >= DEATHS_TO_SUSPECT:
                await self._admit(lane, over)
            yield
        finally:
            over.set()

    async def _admit(self, lane: Lane, over: asyncio.Event) -> None:
        async with self._admitting:
            if self._latest:
                earlier, finished = self._latest
                try:
                    async with asyncio.timeout(self._head_start):
                        await finished.wait()
                except TimeoutError:
                    await earlier.acquit()
            await lane.suspect()
            self._latest = lane, over
