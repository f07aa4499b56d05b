"""Erases a thread, on request or by age. Nothing else deletes a piece.

A thread exists while its lane remembers what it has seen. Whoever may have written to one
that no longer exists calls `stay_forgotten`, so erasing needs to leave no marker behind.
"""

import json

from redis.asyncio import Redis

from agents.runtime.runner import APP, USER
from bot.store import home_index, house_style, posts, spending
from bot.store.adk import artifacts, sessions
from bot.store.queue import lanes
from bot.store.version import refuse_newer_data

# One script, so that a request which arrives meanwhile finds all of a thread or none.
_ERASE = """
local condition = ARGV[3]
if condition == 'forgotten' then
  if redis.call('EXISTS', seen) == 1 then return false end
elseif condition ~= 'always' then
  local last = tonumber(redis.call('ZSCORE', activity, thread))
  if not last or last > tonumber(condition) then return false end
  if redis.call('EXISTS', entries) == 1 then return false end
end
local removals, erased = {hash = 'HDEL', set = 'SREM', zset = 'ZREM'}, {}
for _, key in ipairs(cjson.decode(ARGV[4])) do
  local kind, name, member = unpack(key)
  local remove = removals[redis.call('TYPE', name).ok] or 'HDEL'
  local command = member == cjson.null and {'UNLINK', name} or {remove, name, member}
  if redis.call(unpack(command)) > 0 then table.insert(erased, kind) end
end
redis.call('PUBLISH', news, thread)
return erased
"""


async def forget(redis: Redis, thread: str, *, if_idle_since: float | None = None) -> list[str]:
    """Erases all that is stored for the thread, and returns the kinds of data that there were."""
    await refuse_newer_data(redis)
    return await _erase(redis, thread, "always" if if_idle_since is None else if_idle_since)


async def stay_forgotten(redis: Redis, thread: str) -> bool:
    """If the thread has been forgotten, erases what was written since, and returns True."""
    if forgotten := not await lanes.exists(redis, thread):
        await _erase(redis, thread, "forgotten")
    return forgotten


async def _erase(redis: Redis, thread: str, condition: str | float) -> list[str]:
    keys = [
        *sessions.keys_of(APP, USER, thread),
        *artifacts.keys_of(APP, USER, thread),
        *lanes.keys_of(thread),
        *await posts.keys_of(redis, thread),
        *await home_index.keys_of(redis, thread),
        *spending.keys_of(thread),
        # A rule is in use however long its thread has been idle.
        *await house_style.keys_of(redis, thread, with_rules=isinstance(condition, str)),
    ]
    erased = await lanes.run_script(redis, _ERASE, thread, condition, json.dumps(keys))
    return list(dict.fromkeys(kind.decode() for kind in erased or ()))
