"""First drafts that are being written while people read the research."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

from agents.concurrency import cancel, start_stoppable
from agents.errors import Setback
from agents.state import MAIN, Phase, ThreadState

log = logging.getLogger(__name__)


class WritingAhead:
    """Each thread's early draft. It leaves only finished steps, which Approve's turn finds."""

    def __init__(self) -> None:
        self._work: dict[str, tuple[asyncio.Task[None], object]] = {}

    def start(self, thread: str, state: ThreadState, work: Coroutine[Any, Any, None]) -> None:
        # A context of its own keeps it out of the turn that has just ended.
        task = start_stoppable(work, Context())
        self._work[thread] = task, _inputs(state)
        task.add_done_callback(lambda _: self._forget(thread, task))

    def running(self, thread: str) -> asyncio.Task[None] | None:
        return self._work[thread][0] if thread in self._work else None

    async def end_if_outdated(self, thread: str, state: ThreadState) -> None:
        if thread in self._work and self._work[thread][1] != _inputs(state):
            await self.end(thread)

    async def end(self, thread: str) -> None:
        if task := self.running(thread):
            await cancel(task)

    async def close(self) -> None:
        await cancel(*(task for task, _ in self._work.values()))

    def _forget(self, thread: str, task: asyncio.Task[None]) -> None:
        if self.running(thread) is task:
            del self._work[thread]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Setback):
            log.warning("Writing ahead failed, and is left to Approve: %s", type(error).__name__)


def can_write_ahead(state: ThreadState) -> bool:
    return state.pieces[MAIN].phase is Phase.RESEARCHED and not state.pieces[MAIN].waiting


def _inputs(state: ThreadState) -> object:
    """All that decides which first draft is wanted, and whether one is."""
    piece = state.pieces[MAIN]
    return can_write_ahead(state), piece.research, piece.format, state.scope, state.last_stop
