"""Opens the Redis client that the whole process shares."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from urllib.parse import urlsplit

import structlog
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, RedisError, ResponseError
from redis.exceptions import ConnectionError as RedisConnectionError

from agents.errors import SetupError

log = structlog.get_logger(__name__)
T = TypeVar("T")

RECONNECT_SECONDS = 0.5
POOL_SIZE = 50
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
    "right, and whether it needs TLS (rediss://). Or unset REDIS_URL to use the embedded store."
)


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Redis]:
    """A client that has answered a ping. It returns bytes and never repeats a command."""
    async with Redis.from_pool(_pool(url)) as client:
        try:
            await client.ping()
        except (TypeError, ValueError):
            raise SetupError(_MALFORMED) from None
        except AuthenticationError:
            raise SetupError(_WRONG_PASSWORD) from None
        except ResponseError:
            raise SetupError(_REFUSED) from None
        except (RedisError, OSError):
            raise SetupError(_UNREACHABLE) from None
        yield client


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


class _FairPool(BlockingConnectionPool):
    """A pool that lends connections in the order of asking. redis-py's own lets a newcomer pass
    those who wait, so in a rush some time out, and their turns start again."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._queue = asyncio.Semaphore(self.max_connections)
        self._lent: set[AbstractConnection] = set()

    async def get_connection(self, *_: Any, **__: Any) -> AbstractConnection:
        try:
            async with asyncio.timeout(self.timeout):
                await self._queue.acquire()
        except TimeoutError:
            raise RedisConnectionError("No connection available.") from None
        try:
            connection: AbstractConnection
            connection = await super().get_connection()  # type: ignore[no-untyped-call]
        except BaseException:
            self._queue.release()
            raise
        self._lent.add(connection)
        return connection

    async def release(self, connection: AbstractConnection) -> None:
        # Noted first, since someone else may hold it by the time the pool has answered.
        lent = connection in self._lent
        self._lent.discard(connection)
        try:
            await super().release(connection)
        finally:
            if lent:
                self._queue.release()


def _pool(url: str) -> BlockingConnectionPool:
    try:
        if not _names_a_server(url):
            raise SetupError(_MALFORMED)
        pool = _FairPool.from_url(
            url,
            max_connections=POOL_SIZE,
            timeout=POOL_WAIT_SECONDS,
            socket_connect_timeout=CONNECT_SECONDS,
            socket_timeout=REPLY_SECONDS,
            # A write whose reply was lost may have been applied, so it is not sent again.
            retry=Retry(NoBackoff(), retries=0),
        )
    except (TypeError, ValueError):
        raise SetupError(_MALFORMED) from None
    # Options in the address win over arguments, and these two would break the promises above.
    pool.connection_kwargs.update(decode_responses=False, retry_on_timeout=False)
    return pool


def _names_a_server(url: str) -> bool:
    # redis-py reads a missing host as localhost and a mistyped database as 0.
    address = urlsplit(url)
    if address.scheme == "unix":
        return bool(address.path)
    return bool(address.hostname and re.fullmatch(r"/?\d*/?", address.path))
