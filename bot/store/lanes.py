"""A lane is one thread's requests in arrival order. One job at a time drains it."""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4

from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.contract import Request
from agents.editorial.value import Value
from bot.store.keys import key
from bot.store.record import Record

BUSY = key("lanes", "busy")
"""Each thread whose lane has entries, with the name of the job that drains it."""
NEWS = key("lanes", "news")
"""The channel that names a thread whose lane has grown or changed hands."""

_MISSED_NEWS_SECONDS = 1

_PRELUDE = """
local entries, seen, hold, busy = unpack(KEYS)
local thread, news = ARGV[1], ARGV[2]
"""
_APPEND = """
local id, entry, joins = unpack(ARGV, 3)
local count = redis.call('HLEN', seen)
if count == 0 and joins == '0' then return false end
if redis.call('HSETNX', seen, id, count) == 0 then return false end
redis.call('RPUSH', entries, entry)
redis.call('PUBLISH', news, thread)
return redis.call('HSETNX', busy, thread, id) == 1
"""
_TAKE = """
local holder, job = unpack(ARGV, 3)
if redis.call('HGET', busy, thread) ~= job then return false end
if redis.call('HSETNX', hold, 'holder', holder) == 1 then
  return {1, redis.call('HINCRBY', hold, 'crashes', 0)}
end
redis.call('HDEL', hold, 'holder')
redis.call('HSET', busy, thread, holder)
redis.call('PUBLISH', news, thread)
return {0, redis.call('HINCRBY', hold, 'crashes', 1)}
"""
_AS_HOLDER = """
if redis.call('HGET', hold, 'holder') ~= ARGV[3] then return false end
"""
_CONFIRM = _AS_HOLDER + "return 1"
_READ = _AS_HOLDER + "return redis.call('LRANGE', entries, 0, -1)"
_LET_GO = _AS_HOLDER + "return redis.call('HDEL', hold, 'holder')"
_POP = (
    _AS_HOLDER
    + """
redis.call('LPOP', entries)
redis.call('HDEL', hold, 'crashes')
local left = redis.call('LLEN', entries)
if left == 0 then
  redis.call('DEL', hold)
  redis.call('HDEL', busy, thread)
end
return left
"""
)


class Command(Value):
    """How a slash command came. It has no thread until a worker opens one."""

    response_url: str
    received: float


class Entry(Record):
    request: Request
    ts: str | None = None
    """Slack's timestamp, if the request is a typed message."""
    command: Command | None = None


class LeaseLost(Exception):
    """Another worker has taken the lane over, so this one may neither post nor pop."""


async def append(redis: Redis, thread: str, entry: Entry, *, joins: bool) -> bool:
    """Stores the entry, and says whether the lane now needs a job, named after the request.

    A duplicate is dropped. So is an entry for a thread never seen before, unless it `joins` it.
    """
    arguments = entry.request.id, entry.model_dump_json(), int(joins)
    return bool(await _run(redis, _APPEND, thread, *arguments))


class Lane:
    """One worker's hold on a lane. It is of no use once the lane has been taken from it."""

    def __init__(self, redis: Redis, thread: str) -> None:
        self.thread = thread
        self.crashes = 0
        """How many workers have died on the entry at the head."""
        self.changed = asyncio.Event()
        self._redis = redis
        self._holder = uuid4().hex

    async def take(self, job: str) -> str | None:
        """Takes the lane or, if its last worker never let go, names a new job to take it.

        That worker may only be frozen. When it wakes it ends its job, which must not be the one
        that its successor runs under.
        """
        taken, self.crashes = await self._as_holder(_TAKE, job)
        return None if taken else self._holder

    async def confirm(self) -> None:
        """Raises LeaseLost if the lane is no longer ours, as reading and popping do."""
        await self._as_holder(_CONFIRM)

    async def entries(self) -> list[Entry]:
        self.changed.clear()
        return [Entry.read(stored) for stored in await self._as_holder(_READ)]

    async def change(self) -> None:
        """Waits until the entries may differ from those last read."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_MISSED_NEWS_SECONDS):
                await self.changed.wait()

    async def began_with(self, request: Request) -> bool:
        place = await self._redis.hget(key("seen", self.thread), request.id)
        return place is not None and int(place) == 0

    async def pop(self) -> int:
        """Removes the head and counts what is left. An empty lane is released in the same step."""
        left: int = await self._as_holder(_POP)
        self.crashes = 0
        return left

    async def forget(self, seconds: int) -> None:
        """After so long, nothing says which requests the lane has had."""
        await self._redis.expire(key("seen", self.thread), seconds)

    async def let_go(self) -> None:
        """Leaves the head to the next worker, who will not count this as a crash."""
        with suppress(LeaseLost, RedisError):
            await self._as_holder(_LET_GO)

    async def _as_holder(self, script: str, *arguments: str) -> Any:
        answer = await _run(self._redis, script, self.thread, self._holder, *arguments)
        if answer is None:
            raise LeaseLost
        return answer


async def _run(redis: Redis, script: str, thread: str, *arguments: str | int) -> Any:
    keys = [key("lane", thread), key("seen", thread), key("hold", thread), BUSY]
    return await redis.register_script(_PRELUDE + script)(keys, [thread, NEWS, *arguments])
