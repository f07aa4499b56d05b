"""Erases a thread, on request or by age. Nothing else deletes a piece.

A thread exists while its lane remembers what it has seen. Whoever may have written to one
that no longer exists calls `stay_forgotten`, so erasing needs to leave no marker behind.
"""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from agents.runtime.runner import APP, USER
from bot.store.home_index import HomeIndex
from bot.store.keys import key
from bot.store.queue.lanes import BUSY, NEWS, TIMERS
from bot.store.version import refuse_newer_data

ACTIVITY = key("activity")
"""Each thread, with the time at which it was last worked on."""

_JOBS = key("jobs")
_TURN_END_SECONDS = 3
_LOOK_SECONDS = 0.02
_BATCH = 100

_NOTE = """
local activity, seen = unpack(KEYS)
local thread, now = unpack(ARGV)
if redis.call('EXISTS', seen) == 1 then redis.call('ZADD', activity, 'GT', now, thread) end
"""

_ERASE = """
local activity, busy, seen, lane = unpack(KEYS)
local thread, news, condition = unpack(ARGV)
if condition == 'forgotten' then
  if redis.call('EXISTS', seen) == 1 then return false end
elseif condition ~= 'always' then
  local last = tonumber(redis.call('ZSCORE', activity, thread))
  if not last or last > tonumber(condition) then return false end
  if redis.call('EXISTS', lane) == 1 then return false end
end
local erased = {}
for i = 4, #ARGV do erased[i - 3] = redis.call(unpack(cjson.decode(ARGV[i]))) end
redis.call('ZREM', activity, thread)
if redis.call('HDEL', busy, thread) == 1 then redis.call('PUBLISH', news, thread) end
return erased
"""


async def forget(redis: Redis, thread: str) -> list[str]:
    """Erases all that is stored for the thread, and names the kinds of data that there were."""
    await refuse_newer_data(redis)
    running = await redis.hexists(key("hold", thread), "holder")
    erased = await _erase(redis, thread, "always")
    if running:
        with suppress(TimeoutError):
            async with asyncio.timeout(_TURN_END_SECONDS):
                while await _jobs(redis, thread):  # noqa: ASYNC110 (they end in another process)
                    await asyncio.sleep(_LOOK_SECONDS)
    if await stay_forgotten(redis, thread):
        await _drop_jobs(redis, thread)
    return erased


async def stay_forgotten(redis: Redis, thread: str) -> bool:
    """If the thread has been forgotten, erases what was written since, and returns True."""
    if await redis.exists(key("seen", thread)):
        return False
    await _erase(redis, thread, "forgotten")
    return True


async def note_activity(redis: Redis, thread: str) -> None:
    await redis.register_script(_NOTE)([ACTIVITY, key("seen", thread)], [thread, time.time()])


async def forget_idle(redis: Redis, seconds: float) -> list[str]:
    """Erases the threads that have rested this long. Any number of processes may do so at once."""
    await refuse_newer_data(redis)
    cutoff, spared, erased = time.time() - seconds, 0, []
    while batch := await _idle_since(redis, cutoff, skip=spared):
        for thread in batch:
            if await _erase(redis, thread, repr(cutoff)):
                erased.append(thread)
            elif await redis.exists(key("lane", thread)):
                spared += 1
    return erased


async def threads_at(redis: Redis, channel: str, root: str) -> set[str]:
    """The keys of the threads with this root, since a link does not give the workspace's id."""
    pattern = f"*-{channel}-{root}"
    waiting = [thread async for thread, _ in redis.hscan_iter(BUSY, pattern, 1000)]
    served = [thread async for thread, _ in redis.zscan_iter(ACTIVITY, pattern, 1000)]
    return {thread.decode() for thread in (*waiting, *served)}


async def _idle_since(redis: Redis, cutoff: float, skip: int) -> list[str]:
    names: Any = await redis.zrangebyscore(ACTIVITY, "-inf", cutoff, start=skip, num=_BATCH)
    return [name.decode() for name in names]


async def _erase(redis: Redis, thread: str, condition: str) -> list[str]:
    """In one step, so that a request which arrives meanwhile finds all of a thread or none."""
    removals = await _removals(redis, thread)
    commands = [command for _, command in removals]
    counts = await redis.register_script(_ERASE)(
        [ACTIVITY, BUSY, key("seen", thread), key("lane", thread), *(c[1] for c in commands)],
        [thread, NEWS, condition, *(json.dumps(each, ensure_ascii=False) for each in commands)],
    )
    found = (kind for (kind, _), count in zip(removals, counts or (), strict=False) if count)
    return list(dict.fromkeys(found))


async def _removals(redis: Redis, thread: str) -> list[tuple[str, tuple[str, ...]]]:
    session, member = key("session", APP, USER, thread), json.dumps([USER, thread])
    own = {
        "conversation": [f"{session}:{part}" for part in ("head", "events", "times", "state")],
        "texts": [key(kind, APP, USER, thread) for kind in ("artifacts", "artifact-counts")],
        "waiting": [key("lane", thread), key("later", thread)],
        "receipts": [key(kind, thread) for kind in ("seen", "hold", "posts", "approvals")],
        "home": [key("piece", thread)],
        "spending": [key("spending", thread)],
    }
    edits = key("edits", thread.partition("-")[0])
    owed = [edit async for edit, _ in redis.zscan_iter(edits, f'*"thread":"{thread}"*', 1000)]
    return [
        *((kind, ("UNLINK", name)) for kind, names in own.items() for name in names),
        ("waiting", ("ZREM", TIMERS, thread)),
        ("conversation", ("SREM", key("sessions", APP), member)),
        ("conversation", ("SREM", key("sessions", APP, USER), member)),
        *(("home", ("ZREM", name, thread)) for name in await HomeIndex(redis).lists_of(thread)),
        *(("edits", ("ZREM", edits, edit.decode())) for edit in owed),
    ]


async def _jobs(redis: Redis, thread: str) -> dict[bytes, str]:
    """pydocket's stream holds only the jobs that are queued or running."""
    stream: Any = await redis.xrange(f"{_JOBS}:stream")
    names = {place: fields[b"key"].decode() for place, fields in stream}
    return {place: name for place, name in names.items() if name.startswith(f"{thread}/")}


async def _drop_jobs(redis: Redis, thread: str) -> None:
    """pydocket's own cancelling leaves a job that a dead worker had claimed."""
    for place, name in (await _jobs(redis, thread)).items():
        async with redis.pipeline() as step:
            step.xack(f"{_JOBS}:stream", "docket-workers", place)
            step.xdel(f"{_JOBS}:stream", place)
            step.unlink(f"{_JOBS}:runs:{name}", f"{_JOBS}:progress:{name}")
            await step.execute()
