"""Serves a lane's entries in order, and decides what a crash or a postponement means for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.metrics import FAILURES
from bot.background import see_through
from bot.store.connection import RECONNECT_SECONDS, persistently
from bot.store.queue.hold import Lane, LeaseLost, Postponed
from bot.store.queue.lanes import NEWS, Entry
from bot.store.queue.presence import Presence
from bot.store.queue.suspects import Suspects
from bot.store.version import NewerFormatError, refuse_newer_data

log = structlog.get_logger(__name__)

CRASHES_TO_DROP = 5
"""After so many crashes a turn only apologises. If that crashes too, the entry is dropped."""
BACK_OFF_SECONDS = (1, 1, 1, 1, 1, 2, 4, 8, 15, 30, 60)
"""How long a postponed lane rests each time. The last is repeated."""
_LET_GO_SECONDS = 2
_LISTEN_SECONDS = 2

Serve = Callable[[Lane, Entry], Awaitable[None]]


@dataclass
class Drainer:
    redis: Redis
    suspects: Suspects
    presence: Presence
    schedule: Callable[[str, str], Awaitable[None]]
    set_timer: Callable[[float], Awaitable[None]]
    serve: Serve = field(init=False, repr=False)
    held: dict[asyncio.Task[Any], Lane] = field(default_factory=dict)
    """The jobs that this process is running, each with its lane."""
    leaving: bool = False

    async def drain(self, thread: str, job: str) -> None:
        """A lane's job: serves its entries until none is left, or until it is postponed."""
        if self.leaving:
            raise asyncio.CancelledError
        structlog.contextvars.bind_contextvars(thread=thread)
        task = asyncio.current_task()
        assert task
        lane = self.held[task] = Lane(self.redis, thread, self.presence.process)
        try:
            if successor := await persistently(lambda: lane.take(job)):
                log.warning("the thread is taken over from a silent worker")
                await self.schedule(thread, successor)
            else:
                while await persistently(lambda: self._serve_head(lane)):
                    pass
        except LeaseLost:
            log.info("the lane is no longer this job's")
        except asyncio.CancelledError:
            await see_through(lane.let_go(), _LET_GO_SECONDS)
            raise
        except NewerFormatError as error:
            log.error("the lane is left for a newer release", error=str(error))
            await lane.let_go()
        except Exception:
            FAILURES.labels("crashed").inc()
            log.exception("the turn crashed", crashes=lane.crashes + 1)
            await lane.let_go(crashed=True)
        finally:
            del self.held[task]

    async def _serve_head(self, lane: Lane) -> bool:
        """Serves one entry, and returns whether the job should go on."""
        await refuse_newer_data(self.redis)
        await lane.refresh()
        if lane.crashes > CRASHES_TO_DROP:
            log.error("the request was dropped, as it crashes every worker")
            return await lane.pop() > 0
        entries = await lane.entries()
        with structlog.contextvars.bound_contextvars(turn=entries[0].request.id):
            try:
                async with self.suspects.watching(lane):
                    await self.serve(lane, entries[0])
            except Postponed as cause:
                return not await self._postpone(lane, len(entries), cause)
        return await lane.pop() > 0

    async def _postpone(self, lane: Lane, known_entries: int, cause: Postponed) -> bool:
        due = time.time() + BACK_OFF_SECONDS[min(lane.postponements, len(BACK_OFF_SECONDS) - 1)]
        if postponed := await lane.postpone(due, known_entries):
            if not lane.postponements:
                log.warning("the thread is postponed", cause=str(cause))
            await self.set_timer(due)
        return postponed

    async def relay_news(self, wake_worker: Callable[[], None]) -> None:
        """Wakes the worker, and each held lane that has grown or changed hands."""
        while True:
            with suppress(RedisError):
                async with self.redis.pubsub(ignore_subscribe_messages=True) as news:
                    await news.subscribe(NEWS, self.presence.channel)
                    wake_worker()  # For the news that came before this.
                    while True:
                        if message := await news.get_message(timeout=_LISTEN_SECONDS):
                            wake_worker()
                            self._wake(message["data"].decode())
            await asyncio.sleep(RECONNECT_SECONDS)

    def _wake(self, thread: str) -> None:
        for lane in self.held.values():
            if lane.thread == thread:
                lane.changed.set()
