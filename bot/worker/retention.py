"""Erases the threads that have been idle for longer than COPYDESK_RETENTION_DAYS."""

import asyncio
import time

import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store.embedded import rewrite_files
from bot.store.forgetting import forget
from bot.store.queue.lanes import ACTIVITY, threads_until
from bot.store.version import NewerFormatError

log = structlog.get_logger(__name__)

_DAY_SECONDS = 24 * 3600
_ROUND_SECONDS = 3600


async def keep_to_retention(redis: Redis, days: float, *, embedded: bool) -> None:
    while True:
        try:
            if await forget_idle(redis, days * _DAY_SECONDS) and embedded:
                await rewrite_files(redis)
        except (RedisError, TimeoutError, NewerFormatError) as error:
            log.warning("old threads wait for the next round", error=repr(error))
        await asyncio.sleep(_ROUND_SECONDS)


async def forget_idle(redis: Redis, seconds: float) -> list[str]:
    """Returns the threads that it erased. Any number of processes may run it at once."""
    cutoff, erased = time.time() - seconds, []
    for thread in await threads_until(redis, ACTIVITY, cutoff):
        if await forget(redis, thread, if_idle_since=cutoff):
            log.info("erased, as its retention period is over", thread=thread)
            erased.append(thread)
    return erased
