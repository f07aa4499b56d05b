"""What each thread has cost, what the workspace and each person have today, and reservations."""

import json
import time
from typing import Any

from redis.asyncio import Redis

from agents.metrics import TOKENS
from agents.runtime.meter import Reservation, Spending, Usage, today
from bot.store.keys import ThreadKey, key
from bot.store.version import FORMAT

_MODEL = "model "
_A_DAY = 86_400

# Only a later day restarts the count, so a replica whose clock is behind cannot wipe it.
_ADD = f"""
local thread, day, people, reserved = unpack(KEYS)
local version, today, model, tokens, searches, person, settles = unpack(ARGV)
redis.call('HSETNX', thread, 'version', version)
redis.call('HINCRBY', thread, 'searches', searches)
if model ~= '' then redis.call('HINCRBY', thread, model, tokens) end
if tonumber(redis.call('HGET', day, 'day') or 0) < tonumber(today) then
  redis.call('HSET', day, 'version', version, 'day', today, 'tokens', 0)
end
redis.call('HINCRBY', day, 'tokens', tokens)
if person ~= '' then
  redis.call('HINCRBY', people, person, tokens)
  redis.call('EXPIRE', people, {_A_DAY})
  redis.call('HDEL', reserved, settles)
end
"""


class RedisMeter:
    def __init__(self, redis: Redis, workspace: str) -> None:
        self._redis = redis
        self._workspace = workspace
        self._day = key("spending-today", workspace)
        self._reserved = key("spending-reserved", workspace)
        self._add = redis.register_script(_ADD)

    async def add(
        self,
        thread: str,
        *,
        model: str = "",
        tokens: int = 0,
        searches: int = 0,
        person: str = "",
        settles: str = "",
    ) -> None:
        if model:
            TOKENS.labels(model).inc(tokens)
        name = model and _MODEL + model
        await self._add(
            [key("spending", thread), self._day, self._people(), self._reserved],
            [FORMAT, today().toordinal(), name, tokens, searches, person, settles],
        )

    async def standing(self, thread: str, person: str, new: Reservation | None = None) -> Spending:
        async with self._redis.pipeline() as step:
            step.hgetall(key("spending", thread))
            step.hgetall(self._day)
            step.hget(self._people(), person)
            step.hvals(self._reserved)
            if new:
                step.hset(self._reserved, new.id, json.dumps(new))
                step.expire(self._reserved, int(new.until - time.time()) + 1)
            spent, day, own, stored, *_ = await step.execute()
        reserved, now = [Reservation(*json.loads(each)) for each in stored], time.time()
        if lapsed := [each.id for each in reserved if each.until < now]:
            await self._redis.hdel(self._reserved, *lapsed)
        usage, live = _usage(spent, day), [each for each in reserved if each.until >= now]
        return Spending(usage.tokens, usage.tokens_today, int(own or 0), live)

    async def release(self, reservation: str) -> None:
        await self._redis.hdel(self._reserved, reservation)

    async def read(self, thread: str) -> Usage:
        async with self._redis.pipeline() as step:
            step.hgetall(key("spending", thread))
            step.hgetall(self._day)
            return _usage(*await step.execute())

    def _people(self) -> str:
        return key("spending-people", self._workspace, today().isoformat())


def keys_of(thread: str) -> list[ThreadKey]:
    return [ThreadKey("spending", key("spending", thread))]


def _usage(of_thread: dict[bytes, Any], of_day: dict[bytes, Any]) -> Usage:
    spent, day = _counts(of_thread), _counts(of_day)
    models = sorted(name for name in spent if name.startswith(_MODEL))
    return Usage(
        tokens=sum(spent[name] for name in models),
        searches=spent.get("searches", 0),
        models=tuple(name.removeprefix(_MODEL) for name in models),
        tokens_today=day["tokens"] if day.get("day", 0) >= today().toordinal() else 0,
    )


def _counts(stored: dict[bytes, Any]) -> dict[str, int]:
    return {name.decode(): int(count) for name, count in stored.items()}
