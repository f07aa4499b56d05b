"""Prometheus metrics: this process's counts, and the queue that all replicas share."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from pydantic import ValidationError
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store.keys import key
from bot.store.queue.lanes import BUSY, TIMERS, Entry

_READ_SECONDS = 3


def metrics_site(redis: Redis) -> web.Application:
    async def scrape(_: web.Request) -> web.Response:
        queue = CollectorRegistry()
        # A queue that cannot be read is left out, since zero would say that all is well.
        with suppress(RedisError, TimeoutError, ValidationError):
            async with asyncio.timeout(_READ_SECONDS):
                depth, age, postponed = await _backlog(redis)
            Gauge("copydesk_queue_depth", "Requests waiting or running.", registry=queue).set(depth)
            Gauge("copydesk_queue_age_seconds", "Age of the oldest.", registry=queue).set(age)
            Gauge("copydesk_postponed_threads", "Closed by Slack.", registry=queue).set(postponed)
        body = generate_latest() + generate_latest(queue)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    site = web.Application()
    site.router.add_get("/metrics", scrape)
    return site


async def _backlog(redis: Redis) -> tuple[int, float, int]:
    """The depth and age of the queue, and apart from those, how many lanes are postponed."""
    threads: set[Any] = {*await redis.hkeys(BUSY), *await redis.zrange(TIMERS, 0, -1)}
    async with redis.pipeline(transaction=False) as step:
        for thread in map(bytes.decode, threads):
            step.llen(key("lane", thread))
            step.lindex(key("lane", thread), 0)
            step.hexists(key("hold", thread), "postponements")
        answers = await step.execute()
    lanes = zip(answers[::3], answers[1::3], answers[2::3], strict=True)
    active = [(depth, Entry.read(head)) for depth, head, waits in lanes if head and not waits]
    now = time.time()
    oldest = min([now, *(head.request.sent_at.timestamp() for _, head in active)])
    return sum(depth for depth, _ in active), now - oldest, sum(answers[2::3])
