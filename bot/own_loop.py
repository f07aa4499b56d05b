"""Runs part of the bot on an event loop of its own."""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeVar

T = TypeVar("T")


@asynccontextmanager
async def on_own_loop(part: AbstractAsyncContextManager[T]) -> AsyncIterator[T]:
    """Enters and leaves `part` in another thread. It must share no client with this thread."""
    entered, leave, left = Future[T](), Future[None](), Future[None]()

    async def live() -> None:
        try:
            async with part as value:
                entered.set_result(value)
                await asyncio.wrap_future(leave)
        except Exception as error:
            (left if entered.done() else entered).set_exception(error)

    def run() -> None:
        asyncio.run(live())
        if not left.done():
            left.set_result(None)

    threading.Thread(target=run, name="receiving", daemon=True).start()
    try:
        yield await asyncio.shield(asyncio.wrap_future(entered))
    finally:
        leave.set_result(None)
        await asyncio.wrap_future(left)
