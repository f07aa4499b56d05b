"""Gives each busy lane to one worker. pydocket runs the jobs, their leases and their redelivery."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Self
from uuid import uuid4

from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.concurrency import cancel, together
from bot.background import Background
from bot.settings import LEASE_SECONDS
from bot.store.connection import RECONNECT_SECONDS
from bot.store.keys import key
from bot.store.queue import lanes, timers
from bot.store.queue.drainer import Drainer, Serve
from bot.store.queue.lanes import Entry
from bot.store.queue.presence import Presence
from bot.store.queue.resting import LOOK_SECONDS, RestingDocket, RetiringWorker
from bot.store.queue.suspects import Suspects

SWEEP_SECONDS = 2
JOBS_AT_ONCE = 1000
"""Jobs that one process runs. It is far more than its cores, since a job mostly waits."""
_TURN_END_SECONDS = 3
_DRAIN, _TIMER = "drain", "timer"


class Jobs:
    """The queue: any process submits entries to it, and workers serve them."""

    def __init__(self, redis: Redis, docket: RestingDocket, lease_seconds: float) -> None:
        self._lease = timedelta(seconds=lease_seconds)
        self._redis = redis
        self._docket = docket
        self._workers: set[asyncio.Task[None]] = set()
        self._round_seconds = min(SWEEP_SECONDS, lease_seconds / 4)
        self._look_seconds = min(LOOK_SECONDS, self._round_seconds)
        self._worker_failed = False
        suspects = Suspects(self._round_seconds)
        self._drainer = Drainer(redis, suspects, Presence(redis), self._schedule, self._set_timer)
        docket.register(self._drainer.drain, names=[_DRAIN])
        docket.register(self._fire_timers, names=[_TIMER])

    @classmethod
    @asynccontextmanager
    async def open(
        cls, redis: Redis, url: str, lease_seconds: float = LEASE_SECONDS
    ) -> AsyncIterator[Self]:
        async with RestingDocket(url, lease_seconds) as docket:
            yield cls(redis, docket, lease_seconds)

    async def submit(self, thread: str, entry: Entry, *, joins: bool) -> None:
        """Queues the entry. Once this returns it will be served, unless `lanes.append` drops it."""
        if await lanes.append(self._redis, thread, entry, joins=joins):
            await self._schedule(thread, entry.request.id)

    async def submit_later(self, thread: str, entry: Entry) -> None:
        """Queues the entry when its request's `sent_at` comes. Each request id is queued once."""
        await timers.keep(self._redis, thread, entry)
        await self._set_timer(entry.request.sent_at.timestamp())

    @asynccontextmanager
    async def ending(self, thread: str) -> AsyncIterator[None]:
        """Wraps the erasing of a lane. Its job gets a moment to notice, and is then cancelled."""
        job: Any = await self._redis.hget(lanes.BUSY, thread)
        running = await self._redis.hexists(key("hold", thread), "holder")
        yield
        if job:
            name = f"{thread}/{job.decode()}"
            with suppress(TimeoutError):
                async with asyncio.timeout(_TURN_END_SECONDS):
                    while running and await self._docket.get_execution(name):  # noqa: ASYNC110
                        await asyncio.sleep(0.02)
            await self._docket.cancel(name)

    @asynccontextmanager
    async def working(self, serve: Serve) -> AsyncIterator[None]:
        """Calls `serve` for the head of each lane. On exit, hands unfinished lanes over at once."""
        self._drainer.serve = serve
        async with Background() as background:
            # A restart may have brought the new token that postponed lanes are waiting for.
            background.start(self._fire_timers(math.inf, now=time.time()))
            background.start(self._sweep())
            background.start(self._replace_dead_workers())
            background.start(self._drainer.relay_news(self._docket.wake))
            supervising = asyncio.create_task(self._keep_a_worker())
            try:
                yield
            finally:
                # A job that is cancelled while its worker stops goes back to the queue.
                self._drainer.leaving = True
                self._docket.wake()
                await cancel(supervising, *self._workers, *self._drainer.held)

    async def _keep_a_worker(self) -> None:
        """Starts a new pydocket worker whenever the last one stops taking jobs."""
        while not self._drainer.leaving:
            worker = RetiringWorker(
                self._docket,
                name=uuid4().hex,
                concurrency=JOBS_AT_ONCE,
                redelivery_timeout=self._lease,
                reconnection_delay=timedelta(seconds=RECONNECT_SECONDS),
                minimum_check_interval=timedelta(milliseconds=100),
                schedule_automatic_tasks=False,
            )
            working = asyncio.create_task(_work(worker))
            self._workers.add(working)
            working.add_done_callback(self._workers.discard)
            while not (self._drainer.leaving or working.done() or worker.retire_if_stalled()):  # noqa: ASYNC110
                await asyncio.sleep(self._look_seconds)
            self._worker_failed = True

    async def _schedule(self, thread: str, job: str) -> None:
        """Queues the lane's job, unless it is already queued or running."""
        self._docket.wake()
        with suppress(RedisError):  # The sweep makes up for it.
            await self._docket.add(_DRAIN, key=f"{thread}/{job}")(thread, job)

    async def _set_timer(self, due: float) -> None:
        """Schedules a job to fire the timers due by then. It holds nothing of a thread."""
        self._docket.wake()
        with suppress(RedisError):  # The sweep makes up for it.
            await self._docket.add(_TIMER, when=datetime.fromtimestamp(due, UTC))(due)

    async def _fire_timers(self, due: float, now: float | None = None) -> None:
        with suppress(RedisError):  # The sweep makes up for it.
            for thread in await lanes.threads_until(self._redis, lanes.TIMERS, due):
                if job := await timers.fire(self._redis, thread, now or due):
                    await self._schedule(thread, job)

    async def _sweep(self) -> None:
        """Starts the job of any lane that has none: it crashed, or was never scheduled.

        A job that a Redis error ended before it began stays leased to its worker for as long as
        that has others running. So one that has not taken its lane within a lease is replaced.
        """
        since: dict[tuple[str, str], float] = {}
        while True:
            with suppress(RedisError):
                now, busy = time.monotonic(), self._redis.hscan_iter(lanes.BUSY, count=1000)
                named = [(thread.decode(), job.decode()) async for thread, job in busy]
                since = {each: since.get(each, now) for each in named}
                for (thread, job), seen in since.items():
                    successor = None
                    if now - seen > self._lease.total_seconds():
                        since[thread, job] = now
                        successor = await lanes.rename_job(self._redis, thread, job)
                    await self._schedule(thread, successor or job)
                await self._rest_or_wake()
            await asyncio.sleep(self._round_seconds)

    async def _replace_dead_workers(self) -> None:
        """Runs apart from the sweep, whose round can take longer than a lease under load."""
        while True:
            with suppress(RedisError):
                if not self._docket.resting:
                    died = await self._drainer.presence.free_lanes(self._schedule)
                    self._docket.crowded = self._drainer.presence.crowded
                    if died or self._worker_failed:
                        await self._replace_unstarted_jobs()
                        self._worker_failed = False
            await asyncio.sleep(self._look_seconds)

    async def _replace_unstarted_jobs(self) -> None:
        """A worker that failed may have leased some jobs without taking their lanes."""

        async def replace(thread: str, job: str) -> None:
            if successor := await lanes.rename_job(self._redis, thread, job):
                await self._schedule(thread, successor)

        busy: Any = await self._redis.hgetall(lanes.BUSY)
        await together(replace(thread.decode(), job.decode()) for thread, job in busy.items())

    async def _rest_or_wake(self) -> None:
        """Lets pydocket rest while it has no job and no timer is near. News of a lane wakes it."""
        lately = time.monotonic() - self._round_seconds / 2
        if await lanes.threads_until(self._redis, lanes.TIMERS, time.time() + 2 * SWEEP_SECONDS):
            self._docket.wake()
            await self._fire_timers(time.time() - SWEEP_SECONDS)
        elif not self._docket.resting:
            queued = await self._redis.xlen(self._docket.stream_key)
            if not (queued or self._drainer.held or self._drainer.leaving):
                self._docket.rest(unless_woken_since=lately)


async def _work(worker: RetiringWorker) -> None:
    async with worker:
        await worker.run_forever()
