"""A thread's timer: it wakes a postponed lane, and lets in requests that were kept for later."""

from uuid import uuid4

from redis.asyncio import Redis

from bot.store.queue.lanes import Entry, run_script

_KEEP = """
local entry, due = unpack(ARGV, 3)
if redis.call('EXISTS', seen) == 0 then return end
redis.call('ZADD', later, due, entry)
redis.call('ZADD', timers, 'LT', due, thread)
redis.call('PUBLISH', news, thread)
"""
_FIRE = """
local now, job = unpack(ARGV, 3)
for _, entry in ipairs(redis.call('ZRANGEBYSCORE', later, '-inf', now)) do
  push(cjson.decode(entry).request.id, entry)
  redis.call('ZREM', later, entry)
end
local due = redis.call('ZRANGE', later, 0, 0, 'WITHSCORES')[2]
if due then redis.call('ZADD', timers, due, thread) else redis.call('ZREM', timers, thread) end
return redis.call('EXISTS', entries) == 1 and redis.call('HSETNX', busy, thread, job) == 1
"""


async def keep(redis: Redis, thread: str, entry: Entry) -> None:
    """Stores the entry until its request's `sent_at`, unless the thread is unknown or forgotten."""
    due = entry.request.sent_at.timestamp()
    await run_script(redis, _KEEP, thread, entry.model_dump_json(), due)


async def fire(redis: Redis, thread: str, now: float) -> str | None:
    """Moves what is due into the lane. Returns the name of a new job, if the lane needs one."""
    job = uuid4().hex
    return job if await run_script(redis, _FIRE, thread, now, job) else None
