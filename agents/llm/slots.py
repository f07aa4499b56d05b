"""A limit on model calls at once, shared fairly between threads."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass

HoldSlot = Callable[[], AbstractAsyncContextManager[None]]


@dataclass(eq=False)
class Caller:
    """One turn, or one piece of work that is done ahead."""

    patient: bool = False
    """True while no person is waiting for the work."""


class Slots:
    """Slots for calls. A free one goes to the caller that holds the fewest, then the earliest.

    Patient callers come last, and leave half of the slots free.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._held: Counter[Caller] = Counter()
        self._waiting: dict[Caller, list[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def hold(self, caller: Caller) -> AsyncIterator[None]:
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(caller, []).append(waiter)
        self._hand_out()
        try:
            await waiter
            yield
        finally:
            if not waiter.cancelled():
                self._held -= Counter([caller])
                self._hand_out()

    def hurry(self, caller: Caller) -> None:
        caller.patient = False
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and (taken := self._held.total()) < self._count:
            caller = min(self._waiting, key=lambda each: (each.patient, self._held[each]))
            if caller.patient and taken >= max(1, self._count // 2):
                return
            waiter = self._waiting[caller].pop(0)
            if not self._waiting[caller]:
                del self._waiting[caller]
            if not waiter.cancelled():
                self._held[caller] += 1
                waiter.set_result(None)
