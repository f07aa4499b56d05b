"""A worker's hold on a lane, through which it reads, reorders, pops and postpones entries."""

import asyncio
import time
from contextlib import suppress
from typing import Any
from uuid import uuid4

from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.contract import Request
from bot.store.keys import key
from bot.store.queue.lanes import ACTIVITY, Entry, run_script

_MISSED_NEWS_SECONDS = 1

_TAKE = """
local holder, job, dead = unpack(ARGV, 3)
if redis.call('HGET', busy, thread) ~= job then return false end
if dead ~= '' and redis.call('HGET', hold, 'holder') ~= dead then return false end
redis.call('HSETNX', hold, 'holder', holder)
local last = redis.call('HGET', hold, 'holder')
if last ~= holder then
  local count = redis.call('HDEL', hold, 'suspected') == 1 and 'crashes' or 'deaths'
  redis.call('HINCRBY', hold, count, 1)
  redis.call('HSET', hold, 'missing', last, 'counted', count)
  redis.call('HDEL', hold, 'holder')
  redis.call('HSET', busy, thread, holder)
  redis.call('PUBLISH', news, thread)
end
return last == holder and 1 or 0
"""
# A worker that comes back to find its lane gone had only been cut off, so its death is uncounted.
_ONLY_AS_HOLDER = """
if redis.call('HGET', hold, 'holder') ~= ARGV[3] then
  if redis.call('HGET', hold, 'missing') == ARGV[3] then
    redis.call('HINCRBY', hold, redis.call('HGET', hold, 'counted'), -1)
    redis.call('HDEL', hold, 'missing', 'counted')
  end
  return false
end
"""
_REFRESH = """
raise_stamp()
if not string.find(redis.call('LINDEX', entries, 0) or '', '"by_timer":true', 1, true) then
  redis.call('ZADD', activity, 'GT', ARGV[4], thread)
end
return redis.call('HMGET', hold, 'crashes', 'deaths', 'postponements', 'begun')
"""
_LET_GO = """
redis.call('HINCRBY', hold, 'crashes', ARGV[4])
return redis.call('HDEL', hold, 'holder', 'suspected')
"""
_POSTPONE = """
if redis.call('LLEN', entries) > tonumber(ARGV[4]) then return 0 end
redis.call('HINCRBY', hold, 'postponements', 1)
redis.call('HDEL', hold, 'holder', 'suspected')
redis.call('HDEL', busy, thread)
redis.call('ZADD', timers, 'LT', ARGV[5], thread)
return 1
"""
_BEGIN = """
if redis.call('HSETNX', hold, 'begun', 1) == 1 then
  local entry = redis.call('LINDEX', entries, ARGV[4])
  redis.call('LREM', entries, 1, entry)
  redis.call('LPUSH', entries, entry)
end
return redis.call('LINDEX', entries, 0)
"""
_CLAIM = """
local field, now = 'claimed ' .. ARGV[4], redis.call('TIME')
now = now[1] + now[2] / 1e6
if now < tonumber(redis.call('HGET', hold, field) or 0) then return 0 end
redis.call('HSET', hold, field, now + ARGV[5])
return 1
"""
_POP = """
redis.call('LPOP', entries)
redis.call('DEL', hold)
local left = redis.call('LLEN', entries)
if left == 0 then
  redis.call('HDEL', busy, thread)
else
  redis.call('HSET', hold, 'holder', ARGV[3])
end
return left
"""


class LeaseLost(Exception):
    """Another worker has taken the lane over, so this one may neither post nor pop."""


class Postponed(Exception):
    """The head cannot be served for now. The lane keeps every entry, and is tried again later."""


class Lane:
    """One worker's hold on a lane. Its methods raise LeaseLost once another has taken over."""

    def __init__(self, redis: Redis, thread: str, process: str = "") -> None:
        self.thread = thread
        self.crashes = 0
        """How often the entry at the head has crashed its turn or, as the suspect, its process."""
        self.deaths = 0
        """How many processes have died while serving the head, whatever the cause."""
        self.postponements = 0
        """How often the head has been postponed."""
        self.begun = False
        """Whether the head's turn has started. It may have had effects, so it stays first."""
        self.changed = asyncio.Event()
        self._redis = redis
        self._holder = f"{uuid4().hex}@{process}"

    async def take(self, job: str, *, dead: str = "") -> str | None:
        """Takes the lane or, if its last worker never let go, names a new job to take it.

        That worker may only be frozen. When it wakes it ends its job, which must not be the one
        that its successor runs under. With `dead`, only that holder is replaced.
        """
        return None if await self._run(_TAKE, job, dead) else self._holder

    async def refresh(self) -> None:
        """Reads the head's counts as a turn starts. Only a person's marks the thread as active."""
        *counts, begun = await self._as_holder(_REFRESH, time.time())
        self.crashes, self.deaths, self.postponements = (int(count or 0) for count in counts)
        self.begun = bool(begun)

    async def earliest(self) -> tuple[int, Entry]:
        """The entry that was sent first, with its position. Slack delivers in any order.

        The request that brought the bot into the thread always stays first.
        """
        waiting = await self.entries()
        if await self.began_with(waiting[0].request):
            return 0, waiting[0]
        return min(enumerate(waiting), key=lambda found: found[1].request.sent_at)

    async def begin(self, position: int) -> Entry:
        """Moves the entry at this position to the head, unless one has begun. Returns the head."""
        return Entry.read(await self._as_holder(_BEGIN, position))

    async def suspect(self) -> None:
        """Marks the head as the suspect: if this process dies, that counts as its crash."""
        await self._as_holder("return redis.call('HSET', hold, 'suspected', 1)")

    async def acquit(self) -> None:
        with suppress(LeaseLost, RedisError):
            await self._as_holder("return redis.call('HDEL', hold, 'suspected')")

    async def claim(self, step: str, seconds: float) -> bool:
        """Whether a step of the head's turn may start: no worker has begun it in so long."""
        return bool(await self._as_holder(_CLAIM, step, seconds))

    async def confirm(self) -> None:
        """Raises LeaseLost if the lane is no longer ours, as reading and popping do."""
        await self._as_holder("return 1")

    async def entries(self) -> list[Entry]:
        self.changed.clear()
        stored = await self._as_holder("return redis.call('LRANGE', entries, 0, -1)")
        return [Entry.read(entry) for entry in stored]

    async def change(self) -> None:
        """Waits until the entries may differ from those last read."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_MISSED_NEWS_SECONDS):
                await self.changed.wait()

    async def began_with(self, request: Request) -> bool:
        position = await self._redis.hget(key("seen", self.thread), request.id)
        return position is not None and int(position) == 0

    async def has_had(self, request: Request) -> bool:
        return bool(await self._redis.hexists(key("seen", self.thread), request.id))

    async def drop_waiting(self) -> None:
        await self._as_holder("return redis.call('LTRIM', entries, 0, 0)")

    async def pop(self) -> int:
        """Removes the head and counts what is left. An empty lane is released in the same step."""
        left: int = await self._as_holder(_POP)
        return left

    async def postpone(self, until: float, known_entries: int) -> bool:
        """Releases the lane until then. Returns False, and keeps it, if more entries have come."""
        return bool(await self._as_holder(_POSTPONE, known_entries, until))

    async def forget(self, seconds: int) -> None:
        """Lets the lane's record expire. Only for a slash command's lane, which has no thread."""
        await self._redis.zrem(ACTIVITY, self.thread)
        await self._redis.expire(key("seen", self.thread), seconds)

    async def let_go(self, *, crashed: bool = False) -> None:
        """Leaves the head to the next worker."""
        with suppress(LeaseLost, RedisError):
            await self._as_holder(_LET_GO, int(crashed))

    async def _as_holder(self, script: str, *arguments: str | float) -> Any:
        return await self._run(_ONLY_AS_HOLDER + script, *arguments)

    async def _run(self, script: str, *arguments: str | float) -> Any:
        answer = await run_script(self._redis, script, self.thread, self._holder, *arguments)
        if answer is None:
            raise LeaseLost
        return answer


def process_of(holder: str) -> str:
    return holder.partition("@")[2]
