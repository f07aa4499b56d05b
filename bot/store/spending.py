"""What each thread has cost, and the whole workspace today."""

from typing import Any

from redis.asyncio import Redis

from agents.metrics import TOKENS
from agents.runtime.budget import Usage, today
from bot.store.keys import ThreadKey, key
from bot.store.version import FORMAT

_MODEL = "model "

# Only a later day restarts the count, so a replica whose clock is behind cannot wipe it.
_ADD = """
local thread, day = unpack(KEYS)
local version, today, model, tokens, searches = unpack(ARGV)
redis.call('HSETNX', thread, 'version', version)
redis.call('HINCRBY', thread, 'searches', searches)
if model ~= '' then redis.call('HINCRBY', thread, model, tokens) end
if tonumber(redis.call('HGET', day, 'day') or 0) < tonumber(today) then
  redis.call('HSET', day, 'version', version, 'day', today, 'tokens', 0)
end
redis.call('HINCRBY', day, 'tokens', tokens)
"""


class RedisMeter:
    def __init__(self, redis: Redis, workspace: str) -> None:
        self._redis = redis
        self._day = key("spending-today", workspace)
        self._add = redis.register_script(_ADD)

    async def add(
        self, thread: str, *, model: str = "", tokens: int = 0, searches: int = 0
    ) -> None:
        if model:
            TOKENS.labels(model).inc(tokens)
        await self._add(
            [key("spending", thread), self._day],
            [FORMAT, today().toordinal(), model and _MODEL + model, tokens, searches],
        )

    async def read(self, thread: str) -> Usage:
        async with self._redis.pipeline() as step:
            step.hgetall(key("spending", thread))
            step.hgetall(self._day)
            spent, day = map(_counts, await step.execute())
        models = sorted(name for name in spent if name.startswith(_MODEL))
        return Usage(
            tokens=sum(spent[name] for name in models),
            searches=spent.get("searches", 0),
            models=tuple(name.removeprefix(_MODEL) for name in models),
            tokens_today=day["tokens"] if day.get("day", 0) >= today().toordinal() else 0,
        )


def keys_of(thread: str) -> list[ThreadKey]:
    return [ThreadKey("spending", key("spending", thread))]


def _counts(stored: dict[bytes, Any]) -> dict[str, int]:
    return {name.decode(): int(count) for name, count in stored.items()}
