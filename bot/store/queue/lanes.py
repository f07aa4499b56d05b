"""A lane is one thread's requests, waiting their turn. One job at a time drains it."""

from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from pydantic import model_validator
from redis.asyncio import Redis

from agents.contract import Person, Request
from agents.editorial.model.value import Value
from agents.runtime.migrations import request_from_format_1
from bot.store.keys import ThreadKey, key
from bot.store.version import FORMAT, STAMP, Record

BUSY = key("lanes", "busy")
"""Each thread whose lane has entries and is not postponed, with the name of its job."""
TIMERS = key("lanes", "timers")
"""Each thread whose lane is postponed or has a request for later, with its next due time."""
ACTIVITY = key("activity")
"""Each thread, with the time at which its latest turn began."""
NEWS = key("lanes", "news")
"""The channel that names a thread whose lane has grown or changed hands."""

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
_RENAME = """
local job, successor = unpack(ARGV, 3)
if redis.call('HGET', busy, thread) ~= job then return false end
if redis.call('HEXISTS', hold, 'holder') == 1 then return false end
redis.call('HSET', busy, thread, successor)
return 1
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
    shared: bool | None = None
    """Whether the channel was shared with another organisation, if the event said."""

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


async def run_script(redis: Redis, script: str, thread: str, *arguments: str | float) -> Any:
    """Runs Lua that may use the names in `_PRELUDE`. Its own arguments begin at ARGV[3]."""
    own = (key(kind, thread) for kind in ("lane", "seen", "hold", "later"))
    run = redis.register_script(_PRELUDE + script)
    return await run([*own, BUSY, TIMERS, ACTIVITY, STAMP], [thread, NEWS, *arguments])
