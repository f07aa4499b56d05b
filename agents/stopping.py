"""Lets work in a thread end when the task that began it is cancelled."""

import threading
from asyncio import CancelledError
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

stop_signal: ContextVar[threading.Event | None] = ContextVar("stop_signal", default=None)
"""Set by `concurrency.start_stoppable`. A thread inherits it from its task."""


def raise_if_stopped() -> None:
    if (signal := stop_signal.get()) and signal.is_set():
        raise CancelledError


def stoppable(items: Iterable[T]) -> Iterator[T]:
    """The items of a loop that may be long. A stop ends it between two of them."""
    for item in items:
        raise_if_stopped()
        yield item
