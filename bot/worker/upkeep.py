"""What surrounds every turn: its thread's age is reset, and a forgotten thread stays forgotten."""

from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.metrics import FAILURES
from bot.store.adk.artifacts import RedisArtifactService
from bot.store.forgetting import note_activity, stay_forgotten
from bot.store.queue.jobs import Serve
from bot.store.queue.lanes import Entry, Lane, LeaseLost, Postponed
from bot.store.spending import RedisMeter


def with_upkeep(redis: Redis, serve: Serve) -> Serve:
    async def take_turn(lane: Lane, head: Entry) -> None:
        if head.command:
            return await serve(lane, head)
        await note_activity(redis, lane.thread)
        try:
            await serve(lane, head)
        except (LeaseLost, Postponed, RedisError):
            raise
        except Exception:
            FAILURES.labels("crashed").inc()
            raise
        finally:
            with suppress(RedisError):
                await _stop_if_forgotten(redis, lane.thread)
        return await note_activity(redis, lane.thread)

    return take_turn


class ForgettableArtifacts(RedisArtifactService):
    """A model call can outlive its turn, and it ends by storing its answer and its cost."""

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
