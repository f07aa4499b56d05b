"""pydocket, fitted to a small Redis: it gets few connections, and rests while nothing is queued.

Its workers are also made quicker to recover. pydocket has no setting for any of this, so this
reaches into the one release that we pin.
"""

import asyncio
import time
from datetime import timedelta
from typing import Any

import docket.worker
from docket import Docket, Worker
from docket._redelivery import RedeliverySweep
from docket._redis import RedisClient, RedisConnection
from docket._redis_connection import docket_connection
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection

from bot.store.connection import new_pool
from bot.store.keys import key
from bot.store.pool import FairPool

LOOK_SECONDS = 0.5
"""How often a process looks for a dead, silent or stalled worker, while there are jobs."""
_POOL_SIZE = 2
_SUBSCRIPTIONS = 1000
"""No real limit: each pydocket worker has one, and a second worker is rare."""


class RestingDocket(Docket):
    """A docket that sends no command while it rests. Awake, its worker polls without pause."""

    def __init__(self, url: str, lease_seconds: float) -> None:
        super().__init__(
            key("jobs"),
            url,
            execution_ttl=timedelta(0),
            heartbeat_interval=timedelta(seconds=lease_seconds / 8),
            missed_heartbeats=4,
        )
        self.crowded = False
        """While this is so, the worker leaves new jobs to other processes for a moment."""
        self._awake = asyncio.Event()
        self._redis = _Connection(url, self._awake)
        # Only the strike list reads this. We strike nothing, and it would hold a connection.
        self.url = None  # type: ignore[assignment]
        self._called = 0.0
        self.wake()

    @property
    def resting(self) -> bool:
        return not self._awake.is_set()

    def wake(self) -> None:
        self._called = time.monotonic()
        self._awake.set()

    def rest(self, *, unless_woken_since: float) -> None:
        if self._called < unless_woken_since:
            self._awake.clear()


class RetiringWorker(Worker):
    """After a Redis error, a pydocket worker takes no new job until its running ones have ended."""

    def retire_if_stalled(self) -> bool:
        """Returns whether it is in that state. If so, it now ends with its last job."""
        session = getattr(self, "_processing_session", None)
        if stalled := bool(session and session.draining.is_set()):
            self._worker_stopping.set()
        return stalled


class _FrequentSweep(RedeliverySweep):
    """Takes over a silent worker's jobs as their lease ends, and paces a crowded worker."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.interval = min(self.interval, LOOK_SECONDS)

    async def due(self, redis: RedisClient) -> bool:
        # The worker asks this before each read of the queue.
        if isinstance(self.docket, RestingDocket) and self.docket.crowded:
            await asyncio.sleep(LOOK_SECONDS)
        return await super().due(redis)


vars(docket.worker)["RedeliverySweep"] = _FrequentSweep


class _RestingPool(FairPool):
    awake: asyncio.Event

    async def get_connection(self, *_: Any, **__: Any) -> AbstractConnection:
        await self.awake.wait()
        return await super().get_connection()


class _Connection(RedisConnection):
    def __init__(self, url: str, awake: asyncio.Event) -> None:
        super().__init__(url)
        self._awake = awake

    async def _connection_pool_from_url(
        self, decode_responses: bool = False, **for_subscribing: Any
    ) -> ConnectionPool:
        if for_subscribing:
            pool = new_pool(FairPool, self.url, _SUBSCRIPTIONS, **for_subscribing)
        else:
            pool = new_pool(_RestingPool, self.url, _POOL_SIZE)
            pool.awake = self._awake
        pool.connection_class = docket_connection(pool.connection_class)  # type: ignore[arg-type]
        return pool
