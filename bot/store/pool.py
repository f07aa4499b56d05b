"""A pool of few connections, for which commands wait in turn."""

import asyncio
from typing import Any

from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError


class FairPool(BlockingConnectionPool):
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
