"""Keeps a forgotten thread forgotten, though its turn and its model calls may still write."""

from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store.adk.artifacts import RedisArtifactService
from bot.store.forgetting import stay_forgotten
from bot.store.queue.drainer import Serve
from bot.store.queue.hold import Lane, LeaseLost
from bot.store.queue.lanes import Entry
from bot.store.spending import RedisMeter


def with_upkeep(redis: Redis, serve: Serve) -> Serve:
    async def take_turn(lane: Lane, head: Entry) -> None:
        try:
            await serve(lane, head)
        finally:
            if not head.command:
                with suppress(RedisError):
                    await _stop_if_forgotten(redis, lane.thread)

    return take_turn


class ForgettableArtifacts(RedisArtifactService):
    """Erases again after each save, since a model call can outlive its turn and its thread."""

    async def save_artifact(self, **artifact: Any) -> int:
        version = await super().save_artifact(**artifact)
        await _stop_if_forgotten(self._client, artifact["session_id"])
        return version


class ForgettableMeter(RedisMeter):
    async def add(self, thread: str, **spent: Any) -> None:
        await super().add(thread, **spent)
        await _stop_if_forgotten(self._redis, thread)


async def _stop_if_forgotten(redis: Redis, thread: str) -> None:
    if await stay_forgotten(redis, thread):
        raise LeaseLost
