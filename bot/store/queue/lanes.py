"""A lane is one thread's requests, waiting their turn. One job at a time drains it."""

import asyncio
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from pydantic import model_validator
from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.contract import Person, Request
from agents.editorial.model.value import Value
from agents.runtime.migrations import request_from_format_1
from bot.store.keys import FORMAT, ThreadKey, key
from bot.store.record import Record
from bot.store.version import STAMP

BUSY = key("lanes", "busy")
"""Each thread whose lane has entries and is not postponed, with the name of its job."""
TIMERS = key("lanes", "timers")
"""Each thread whose lane is postponed or has a request for later, with its next due time."""
ACTIVITY = key("activity")
"""Each thread, with the time at which its latest turn began."""
NEWS = key("lanes", "news")
"""The channel that names a thread whose lane has grown or changed hands."""

_MISSED_NEWS_SECONDS = 1

_PRELUDE = f"""
local entries, seen, hold, later, busy, timers, activity, stamp = unpack(KEYS)
local thread, news = ARGV[1], ARGV[2]
local function raise_stamp()
  if tonumber(redis.call('GET', stamp) or 0) < {FORMAT} then redis.call('SET', stamp, {FORMAT}) end
end
local function push(id, entry)
  if redis.call('HSETNX', seen, id, redis.call('HLEN', seen)) == 0 then return false end
  raise_stamp()
  redis.call('RPUSH', entries, entry)
  redis.call('PUBLISH', news, thread)
  return true
end
"""
_APPEND = """
local id, entry, joins = unpack(ARGV, 3)
if joins == '0' and redis.call('EXISTS', seen) == 0 then return false end
return push(id, entry) and redis.call('HSETNX', busy, thread, id) == 1
"""
_TAKE = """
local holder, job = unpack(ARGV, 3)
if redis.call('HGET', busy, thread) ~= job then return false end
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
_RENAME = """
local job, successor = unpack(ARGV, 3)
if redis.call('HGET', busy, thread) ~= job then return false end
if redis.call('HEXISTS', hold, 'holder') == 1 then return false end
redis.call('HSET', busy, thread, successor)
return 1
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
redis.call('ZADD', activity, 'GT', ARGV[4], thread)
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


class Command(Value):
    """A slash command's reply address and time. It has no thread until a worker opens one."""

    response_url: str
    received: float


class Entry(Record):
    request: Request
    ts: str | None = None
    """Slack's timestamp, if the request is a typed message."""
    command: Command | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if fields.get("version") != 1:
            return fields
        return fields | {"version": FORMAT, "request": request_from_format_1(fields["request"])}


ROOT_DELETED = Entry(
    request=Request(
        id="root-deleted", author=Person(id=""), sent_at=datetime.max.replace(tzinfo=UTC)
    )
)
"""The entry which says that the thread's root is gone. It sorts after every request."""


class LeaseLost(Exception):
    """Another worker has taken the lane over, so this one may neither post nor pop."""


class Postponed(Exception):
    """The head cannot be served for now. The lane keeps every entry, and is tried again later."""


async def append(redis: Redis, thread: str, entry: Entry, *, joins: bool) -> bool:
    """Stores the entry, and says whether the lane now needs a job, named after the request.

    A duplicate is dropped. So is an entry for a thread never seen before, unless it `joins` it.
    """
    arguments = entry.request.id, entry.model_dump_json(), int(joins)
    return bool(await run_script(redis, _APPEND, thread, *arguments))


async def rename_job(redis: Redis, thread: str, job: str) -> str | None:
    """Names a new job for the lane, unless a worker has taken it."""
    successor = uuid4().hex
    return successor if await run_script(redis, _RENAME, thread, job, successor) else None


async def exists(redis: Redis, thread: str) -> bool:
    return bool(await redis.exists(key("seen", thread)))


async def threads_until(redis: Redis, index: str, moment: float) -> list[str]:
    """The threads whose time in TIMERS or ACTIVITY is no later than the moment."""
    threads: Any = await redis.zrangebyscore(index, "-inf", moment)
    return [thread.decode() for thread in threads]


def keys_of(thread: str) -> list[ThreadKey]:
    return [
        *(ThreadKey("waiting", key(name, thread)) for name in ("lane", "later")),
        *(ThreadKey("receipts", key(name, thread)) for name in ("seen", "hold")),
        *(ThreadKey("receipts", name, thread) for name in (BUSY, TIMERS, ACTIVITY)),
    ]


class Lane:
    """One worker's hold on a lane. Its methods raise LeaseLost once another has taken over."""

    def __init__(self, redis: Redis, thread: str) -> None:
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
        self._holder = uuid4().hex

    async def take(self, job: str) -> str | None:
        """Takes the lane or, if its last worker never let go, names a new job to take it.

        That worker may only be frozen. When it wakes it ends its job, which must not be the one
        that its successor runs under.
        """
        return None if await self._run(_TAKE, job) else self._holder

    async def refresh(self) -> None:
        """Reads the head's counts at the start of a turn, and marks the thread as active."""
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
        """Lets the record of this lane expire. For the lane of a command, which is no thread."""
        await self._redis.zrem(ACTIVITY, self.thread)
        await self._redis.expire(key("seen", self.thread), seconds)

    async def let_go(self, *, crashed: bool = False) -> None:
        """Leaves the head to the next worker."""
        with suppress(LeaseLost, RedisError):
            await self._as_holder(_LET_GO, int(crashed))

    async def _as_holder(self, script: str, *arguments: float) -> Any:
        return await self._run(_ONLY_AS_HOLDER + script, *arguments)

    async def _run(self, script: str, *arguments: str | float) -> Any:
        answer = await run_script(self._redis, script, self.thread, self._holder, *arguments)
        if answer is None:
            raise LeaseLost
        return answer


async def run_script(redis: Redis, script: str, thread: str, *arguments: str | float) -> Any:
    """Runs Lua that may use the names in `_PRELUDE`. Its own arguments begin at ARGV[3]."""
    own = (key(kind, thread) for kind in ("lane", "seen", "hold", "later"))
    run = redis.register_script(_PRELUDE + script)
    return await run([*own, BUSY, TIMERS, ACTIVITY, STAMP], [thread, NEWS, *arguments])
