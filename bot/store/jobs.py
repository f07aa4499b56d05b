"""Gives each busy lane to one worker. pydocket runs the jobs, their leases and their redelivery."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Any, Self
from uuid import uuid4

import structlog
from docket import Docket, Worker
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.background import Background, cancel
from bot.store import lanes
from bot.store.keys import NewerFormatError, key
from bot.store.lanes import Entry, Lane, LeaseLost

log = structlog.get_logger(__name__)

SWEEP_SECONDS = 2
JOBS_AT_ONCE = 1000
"""Far more than there are cores, since a job mostly waits."""
_RECONNECT_SECONDS = 0.5
_DRAIN = "drain"

Serve = Callable[[Lane, Entry], Awaitable[None]]


class Jobs:
    def __init__(self, redis: Redis, docket: Docket, lease_seconds: float) -> None:
        self._lease = timedelta(seconds=lease_seconds)
        self._redis = redis
        self._docket = docket
        self._held: dict[asyncio.Task[Any], Lane] = {}
        self._leaving = False

    @classmethod
    @asynccontextmanager
    async def open(cls, redis: Redis, url: str, lease_seconds: float) -> AsyncIterator[Self]:
        # pydocket makes its own pool, which by default raises beyond 100 connections.
        url += f"{'&' if '?' in url else '?'}max_connections={2 * JOBS_AT_ONCE}"
        async with Docket(key("jobs"), url, execution_ttl=timedelta(0)) as docket:
            yield cls(redis, docket, lease_seconds)

    async def submit(self, thread: str, entry: Entry, *, joins: bool) -> None:
        """Once this returns, the entry will be served, unless `lanes.append` dropped it."""
        if await lanes.append(self._redis, thread, entry, joins=joins):
            with suppress(RedisError):  # The sweep makes up for it.
                await self._schedule(thread, entry.request.id)

    @asynccontextmanager
    async def working(self, serve: Serve) -> AsyncIterator[None]:
        """Calls `serve` for the head of each lane. On exit, hands unfinished lanes over at once."""

        async def drain(thread: str, job: str) -> None:
            with structlog.contextvars.bound_contextvars(thread=thread):
                await self._hold(Lane(self._redis, thread), job, serve)

        self._docket.register(drain, names=[_DRAIN])
        worker = Worker(
            self._docket,
            name=uuid4().hex,
            concurrency=JOBS_AT_ONCE,
            redelivery_timeout=self._lease,
            reconnection_delay=timedelta(seconds=_RECONNECT_SECONDS),
            minimum_check_interval=timedelta(milliseconds=100),
            schedule_automatic_tasks=False,
        )
        async with worker, Background() as background:
            background.start(self._sweep())
            background.start(self._relay_news())
            running = asyncio.create_task(worker.run_forever())
            try:
                yield
            finally:
                # A job that is cancelled while its worker stops goes back to the queue.
                self._leaving = True
                await cancel([running, *self._held])

    async def _schedule(self, thread: str, job: str) -> None:
        """Does nothing if that job is already queued or running."""
        await self._docket.add(_DRAIN, key=f"{thread}/{job}")(thread, job)

    async def _hold(self, lane: Lane, job: str, serve: Serve) -> None:
        if self._leaving:
            raise asyncio.CancelledError
        task = asyncio.current_task()
        assert task
        self._held[task] = lane
        try:
            if successor := await lane.take(job):
                await self._schedule(lane.thread, successor)
            else:
                await _drain(lane, serve)
        except LeaseLost:
            log.info("the lane is no longer this job's")
        except asyncio.CancelledError:
            await lane.let_go()
            raise
        except NewerFormatError as error:
            log.error("the lane is left for a newer release", error=str(error))
            await lane.let_go()
        except Exception:
            # The lane is still held, so the job that the sweep starts will count a crash.
            log.exception("the turn crashed", crashes=lane.crashes + 1)
        finally:
            del self._held[task]

    async def _sweep(self) -> None:
        """Starts the job of any lane that has none: it crashed, or was never scheduled."""
        while True:
            with suppress(RedisError):
                async for thread, job in self._redis.hscan_iter(lanes.BUSY):
                    await self._schedule(thread.decode(), job.decode())
            await asyncio.sleep(SWEEP_SECONDS)

    async def _relay_news(self) -> None:
        while True:
            with suppress(RedisError):
                async with self._redis.pubsub(ignore_subscribe_messages=True) as news:
                    await news.subscribe(lanes.NEWS)
                    while True:
                        if message := await news.get_message(timeout=SWEEP_SECONDS):
                            self._wake(message["data"].decode())
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _wake(self, thread: str) -> None:
        for lane in self._held.values():
            if lane.thread == thread:
                lane.changed.set()


async def _drain(lane: Lane, serve: Serve) -> None:
    left = 1
    while left:
        try:
            head, *_ = await lane.entries()
            with structlog.contextvars.bound_contextvars(turn=head.request.id):
                await serve(lane, head)
            left = await lane.pop()
        except RedisError as error:
            log.warning("waiting for Redis", error=type(error).__name__)
            await asyncio.sleep(_RECONNECT_SECONDS)
