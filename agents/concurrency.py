"""Runs work side by side."""

import asyncio
import threading
from collections.abc import Coroutine, Iterable
from contextvars import Context
from typing import Any, TypeVar, cast

from agents.stopping import stop_signal

T = TypeVar("T")
U = TypeVar("U")

_ASK_AGAIN_SECONDS = 0.5


async def together(work: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """Runs the work at once and returns the results in order. A failure cancels the rest."""
    # A TaskGroup would ask each of the rest only once.
    tasks = [asyncio.create_task(each) for each in work]
    try:
        return await asyncio.gather(*map(asyncio.shield, tasks))
    finally:
        await cancel(*tasks)


async def both(first: Coroutine[Any, Any, T], second: Coroutine[Any, Any, U]) -> tuple[T, U]:
    return cast(tuple[T, U], tuple(await together([first, second])))


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    """Cancels the tasks until they end. On Python 3.11 a Redis call can swallow one cancel."""
    left = {task for task in tasks if not task.done()}
    while left:
        for task in left:
            task.cancel()
        _, left = await asyncio.wait(left, timeout=_ASK_AGAIN_SECONDS)
    for task in tasks:
        if not task.cancelled():
            task.exception()  # Or asyncio would log it as forgotten.


def start_stoppable(work: Coroutine[Any, Any, T], context: Context) -> asyncio.Task[T]:
    """A task whose threads end at their next `raise_if_stopped` once it has been cancelled."""
    signal = threading.Event()
    context.run(stop_signal.set, signal)
    task = asyncio.create_task(work, context=context)
    task.add_done_callback(lambda _: signal.set() if task.cancelled() else None)
    return task


def heed_cancellation() -> None:
    """Raises a cancellation that a call to Redis has swallowed, or turned into an error."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
