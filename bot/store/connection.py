"""Opens the Redis client that the whole process shares."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from urllib.parse import urlsplit

import structlog
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    AuthenticationError,
    ClusterCrossSlotError,
    ClusterDownError,
    RedisError,
    ResponseError,
)

from agents.errors import SetupError
from bot.store.keys import key
from bot.store.pool import FairPool

log = structlog.get_logger(__name__)
T = TypeVar("T")
P = TypeVar("P", bound=FairPool)

RECONNECT_SECONDS = 0.5
POOL_SIZE = 5
"""Hosts allow few connections. Whoever holds one must never wait for a second."""
POOL_WAIT_SECONDS = 30
CONNECT_SECONDS = 5
REPLY_SECONDS = 15

# No message quotes the address or the library's error: either can hold the password.
_MALFORMED = (
    "REDIS_URL is not a Redis address. Write it as redis://:PASSWORD@HOST:6379/0, as rediss://... "
    "for TLS, or as unix:///path/to/redis.sock, and percent-encode any / ? # @ in the password."
)
_WRONG_PASSWORD = "Redis refused the user name or password in REDIS_URL. Correct or add them."
_REFUSED = (
    "Redis refused the connection that REDIS_URL asks for. "
    "Check the database number and the user's permissions."
)
_UNREACHABLE = (
    "Redis does not answer at REDIS_URL. Check that it is running, that the host and port are "
    "right, whether it needs TLS (rediss://), and that it has connections to spare. "
    "Or unset REDIS_URL to use the embedded store."
)
_UNTRUSTED = (
    "The TLS certificate of the Redis at REDIS_URL is not trusted ({cause}). Set "
    "COPYDESK_REDIS_CA_FILE to its authority's certificate. If there is none, as on Heroku, set "
    "COPYDESK_REDIS_VERIFY=false: traffic stays encrypted, but the server is not identified."
)
_CLUSTER = (
    "REDIS_URL names a Redis Cluster, and Copydesk needs a single primary. "
    "Use a Redis with cluster mode turned off."
)
_CANNOT_SAVE = "The Redis at REDIS_URL cannot write to its disk. Its log gives the cause."


@asynccontextmanager
async def connect(url: str, connections: int = POOL_SIZE) -> AsyncIterator[Redis]:
    """A client whose server has answered. It returns bytes and never repeats a command."""
    async with Redis.from_pool(new_pool(FairPool, url, connections)) as client:
        try:
            await client.ping()
            # Our scripts use keys of several slots, which a cluster refuses even behind a proxy.
            await client.eval("return 1", 2, key("one"), key("other"))
        except (TypeError, ValueError):
            raise SetupError(_MALFORMED) from None
        except (RedisError, OSError) as error:
            raise SetupError(_explain(error)) from None
        yield client


async def try_a_write(redis: Redis) -> None:
    """Raises if Redis is full, read-only or unable to save. It stores nothing."""
    await redis.set(key("probe"), "", xx=True)


async def persistently(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeats the attempt for as long as Redis fails. The attempt must be safe to repeat."""
    told = False
    while True:
        try:
            return await attempt()
        except RedisError as error:
            if not told:
                log.warning("waiting for Redis", error=type(error).__name__)
            told = True
        await asyncio.sleep(RECONNECT_SECONDS)


def new_pool(kind: type[P], url: str, size: int, **options: Any) -> P:
    try:
        if not _names_a_server(url):
            raise SetupError(_MALFORMED)
        pool = kind.from_url(
            url,
            max_connections=size,
            timeout=POOL_WAIT_SECONDS,
            socket_connect_timeout=CONNECT_SECONDS,
            socket_timeout=REPLY_SECONDS,
            # A write whose reply was lost may have been applied, so it is not sent again.
            retry=Retry(NoBackoff(), retries=0),
            **options,
        )
    except (TypeError, ValueError):
        raise SetupError(_MALFORMED) from None
    # Options in the address win over arguments, and these two would break the promises above.
    pool.connection_kwargs.update(decode_responses=False, retry_on_timeout=False, **options)
    return pool


def _explain(error: Exception) -> str:
    if isinstance(cause := error.__context__, ssl.SSLCertVerificationError):
        return _UNTRUSTED.format(cause=cause.verify_message)
    if isinstance(error, AuthenticationError):
        return _WRONG_PASSWORD
    if isinstance(error, ClusterCrossSlotError | ClusterDownError) or "cluster mode" in str(error):
        return _CLUSTER
    if str(error).startswith("MISCONF"):
        return _CANNOT_SAVE
    return _REFUSED if isinstance(error, ResponseError) else _UNREACHABLE


def _names_a_server(url: str) -> bool:
    # redis-py reads a missing host as localhost and a mistyped database as 0.
    address = urlsplit(url)
    if address.scheme == "unix":
        return bool(address.path)
    return bool(address.hostname and re.fullmatch(r"/?\d*/?", address.path))
