"""Drafts that are being written while people read the research."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextvars import Context
from dataclasses import dataclass
from typing import Any

from agents.concurrency import cancel
from agents.errors import Setback

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Work:
    task: asyncio.Task[None]
    hurry: Callable[[], None]


class Ahead:
    """The work leaves nothing but finished steps, which the turn after Approve then finds."""

    def __init__(self) -> None:
        self._work: dict[str, _Work] = {}

    def start(
        self, thread: str, work: Coroutine[Any, Any, None], hurry: Callable[[], None]
    ) -> None:
        # A context of its own keeps it out of the turn that has just ended.
        task = asyncio.create_task(work, context=Context())
        self._work[thread] = _Work(task, hurry)
        task.add_done_callback(lambda _: self._end(thread, task))

    def running(self, thread: str) -> asyncio.Task[None] | None:
        return self._work[thread].task if thread in self._work else None

    async def join(self, thread: str) -> None:
        if work := self._work.get(thread):
            work.hurry()
            try:
                await asyncio.wait([work.task])
            finally:
                await cancel(work.task)

    async def drop(self, thread: str) -> None:
        if task := self.running(thread):
            await cancel(task)

    async def close(self) -> None:
        await cancel(*(work.task for work in self._work.values()))

    def _end(self, thread: str, task: asyncio.Task[None]) -> None:
        if self.running(thread) is task:
            del self._work[thread]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Setback):
            log.warning("Writing ahead failed, and is left to Approve: %s", type(error).__name__)
