"""Asks a search provider again when its failure may pass."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import httpx
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_random_exponential

TIMEOUT_SECONDS = 20

Answer = TypeVar("Answer")


async def persistently(
    ask: Callable[[], Awaitable[Answer]], passing: tuple[type[Exception], ...] = ()
) -> Answer:
    """`passing` names the provider's own errors that are worth another try."""

    def may_pass(error: BaseException) -> bool:
        if isinstance(error, httpx.HTTPStatusError):
            return error.response.is_server_error or error.response.status_code == 429
        return isinstance(error, (httpx.TransportError, TimeoutError, *passing))

    @retry(
        retry=retry_if_exception(may_pass),
        stop=stop_after_attempt(3),
        wait=wait_random_exponential(multiplier=0.5),
        reraise=True,
    )
    async def attempt() -> Answer:
        # A client's own timeout is for each read, so a slow trickle would outlast it.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await ask()

    return await attempt()
