"""A limit on model calls at once, shared fairly between threads."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Slots:
    """A free slot goes to the waiting thread that holds the fewest, and then to the earliest."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, list[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def hold(self, thread: str) -> AsyncIterator[None]:
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(thread, []).append(waiter)
        self._hand_out()
        try:
            await waiter
            yield
        finally:
            if not waiter.cancelled():
                self._held -= Counter([thread])
                self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and self._held.total() < self._count:
            thread = min(self._waiting, key=self._held.__getitem__)
            waiter = self._waiting[thread].pop(0)
            if not self._waiting[thread]:
                del self._waiting[thread]
            if not waiter.cancelled():
                self._held[thread] += 1
                waiter.set_result(None)
