"""Prometheus metrics: this process's counts, and the queue that all replicas share."""

import asyncio
import time
from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store.keys import NewerFormatError, key
from bot.store.queue.lanes import BUSY, Entry

_READ_SECONDS = 3


def metrics_site(redis: Redis) -> web.Application:
    async def scrape(_: web.Request) -> web.Response:
        queue = CollectorRegistry()
        # A queue that cannot be read is left out, since zero would say that all is well.
        with suppress(RedisError, TimeoutError, NewerFormatError):
            async with asyncio.timeout(_READ_SECONDS):
                depth, age = await _backlog(redis)
            Gauge("copydesk_queue_depth", "Requests waiting or running.", registry=queue).set(depth)
            Gauge("copydesk_queue_age_seconds", "Age of the oldest.", registry=queue).set(age)
        body = generate_latest() + generate_latest(queue)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    site = web.Application()
    site.router.add_get("/metrics", scrape)
    return site


async def _backlog(redis: Redis) -> tuple[int, float]:
    async with redis.pipeline(transaction=False) as step:
        async for thread, _ in redis.hscan_iter(BUSY, count=1000):
            step.llen(key("lane", thread.decode()))
            step.lindex(key("lane", thread.decode()), 0)
        answers = await step.execute()
    now = time.time()
    sent = (Entry.read(head).request.sent_at.timestamp() for head in answers[1::2] if head)
    return sum(answers[::2]), now - min([now, *sent])
