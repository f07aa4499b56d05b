"""Asks again for an answer that is far slower than its fellows, so that it cannot hold the gate."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from statistics import median
from typing import Any, TypeVar

from agents.concurrency import cancel

T = TypeVar("T")

SOONEST_SECONDS = 3.0
TIMES_THE_USUAL = 2
_LOOK_SECONDS = 0.25


@dataclass
class Stragglers:
    """Shared by calls that start together. Only the last that is still running is asked again."""

    seconds: list[float] = field(default_factory=list)
    running: int = 0

    async def raced(
        self, first: Coroutine[Any, Any, T], again: Callable[[], Coroutine[Any, Any, T]]
    ) -> T:
        began, tasks = time.monotonic(), [asyncio.create_task(first)]
        self.running += 1
        try:
            while not tasks[0].done() and not self._is_overdue(began):
                await asyncio.wait(tasks, timeout=_LOOK_SECONDS)
            if not tasks[0].done():
                tasks.append(asyncio.create_task(again()))
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            self.seconds.append(time.monotonic() - began)
            second_won = not tasks[0].done() and not tasks[-1].exception()
            return await tasks[-1 if second_won else 0]
        finally:
            self.running -= 1
            await cancel(*tasks)

    def _is_overdue(self, began: float) -> bool:
        if self.running > 1 or len(self.seconds) < 2:
            return False
        return time.monotonic() - began > max(
            SOONEST_SECONDS, TIMES_THE_USUAL * median(self.seconds)
        )
