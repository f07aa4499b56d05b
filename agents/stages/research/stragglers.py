"""Asks again for an answer that is slow to begin, so that it cannot hold the gate."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median
from typing import Any, TypeVar

from agents.concurrency import cancel
from agents.llm.transport import Listener

T = TypeVar("T")

SOONEST_SECONDS = 1.0
TIMES_THE_USUAL = 1.5


@dataclass
class Stragglers:
    """Shared by calls that start together. Only the last to stay silent is asked again."""

    waits: list[float] = field(default_factory=list)
    """How long each took to give its first words, or its answer if it does not stream."""
    silent: set[object] = field(default_factory=set)
    one_spoke: asyncio.Event = field(default_factory=asyncio.Event)

    async def raced(
        self,
        first: Callable[[Listener], Coroutine[Any, Any, T]],
        again: Callable[[], Coroutine[Any, Any, T]],
    ) -> T:
        """The answer of `first`, or of `again` if that is needed and comes sooner."""
        began = time.monotonic()

        def heard(_: object) -> None:
            if call in self.silent:
                self.silent.remove(call)
                self.waits.append(time.monotonic() - began)
                self.one_spoke.set()
                self.one_spoke.clear()

        tasks = [call := asyncio.create_task(first(heard))]
        self.silent.add(call)
        call.add_done_callback(heard)
        try:
            while call in self.silent and (left := self._time_left(began)) != 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(left):
                        await self.one_spoke.wait()
            if call in self.silent:
                tasks.append(asyncio.create_task(again()))
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                if not call.done() and not tasks[-1].exception():
                    return tasks[-1].result()
            return await call
        finally:
            await cancel(*tasks)

    def _time_left(self, began: float) -> float | None:
        """Until the call is overdue. None while it is not the last, or too few have spoken."""
        if len(self.silent) > 1 or len(self.waits) < 2:
            return None
        allowed = max(SOONEST_SECONDS, TIMES_THE_USUAL * median(self.waits))
        return max(began + allowed - time.monotonic(), 0)
