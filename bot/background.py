"""Background tasks, and work that must finish during a cancellation."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Self

import structlog

from agents.concurrency import cancel

log = structlog.get_logger(__name__)


class Background:
    """A group of tasks that only logs their failures, and on exit cancels those still running."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background work failed", exc_info=error)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await cancel(*self._tasks)


async def see_through(work: Coroutine[Any, Any, Any], seconds: float) -> None:
    """Runs the work for up to `seconds`, however often the caller is cancelled meanwhile."""
    task = asyncio.create_task(asyncio.wait_for(work, seconds))
    while not task.done():
        with suppress(asyncio.CancelledError):
            await asyncio.wait([task])
    if not task.cancelled() and (error := task.exception()):
        log.info("something was left unfinished", error=type(error).__name__)
