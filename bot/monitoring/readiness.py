"""/healthz says that the process runs. /readyz says whether it can use Redis and Slack."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler
from redis.asyncio import Redis
from redis.exceptions import RedisError
from slack_sdk.web.async_client import AsyncWebClient

from bot.slack.calls import RateLimited, SlackFailure, once
from bot.store.connection import try_a_write

_PROBE_SECONDS = 2
_STUCK_SECONDS = 10
_SLACK_ANSWER_LASTS_SECONDS = 2

Check = Callable[[], Awaitable[bool]]


def probe(checks: Mapping[str, Check]) -> Handler:
    async def handle(_: web.Request) -> web.Response:
        passed = await asyncio.gather(*(check() for check in checks.values()))
        if failed := [name for name, well in zip(checks, passed, strict=True) if not well]:
            return web.Response(status=503, text=f"not ready: {', '.join(failed)}")
        return web.Response(text="ok")

    return handle


async def loop_runs(loop: asyncio.AbstractEventLoop) -> bool:
    """Whether the event loop of another thread still gets round to its tasks."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_STUCK_SECONDS):
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop))
            return True
    return False


async def redis_stores(redis: Redis) -> bool:
    with suppress(RedisError, TimeoutError):
        async with asyncio.timeout(_PROBE_SECONDS):
            await try_a_write(redis)
            return True
    return False


class SlackAccepts:
    """Checks the token. The answer is kept for a moment, since anyone can ask for /readyz."""

    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._asking = asyncio.Lock()
        self._accepted, self._asked = True, time.monotonic()

    async def __call__(self) -> bool:
        async with self._asking:
            if time.monotonic() - self._asked > _SLACK_ANSWER_LASTS_SECONDS:
                self._accepted, self._asked = await self._ask(), time.monotonic()
        return self._accepted

    async def _ask(self) -> bool:
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                await once(self._client.auth_test())
        except RateLimited:
            return self._accepted
        except (SlackFailure, TimeoutError):
            return False
        return True
