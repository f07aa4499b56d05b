"""The index of open pieces. Each list is one channel's, so no other channel's is ever read."""

import heapq
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import WatchError

from agents.contract import Standing
from bot.store.keys import key
from bot.store.record import Record


class HomeEntry(Record):
    thread: str
    channel: str
    started: float
    standing: Standing
    people: frozenset[str] = frozenset()
    """Everyone who has worked on it. A change after sign-off opens it again for all of them."""


@dataclass(frozen=True)
class Listing:
    newest: tuple[HomeEntry, ...] = ()
    more: int = 0


class HomeIndex:
    """Only the worker that holds a thread's lane may write its piece."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def update(
        self, piece: HomeEntry, confirm: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Its people join those already known. `confirm` raises if the lane has been lost."""
        while True:
            known = await self._read(piece.thread)
            if confirm:
                await confirm()
            people = piece.people | (known.people if known else frozenset())
            # A worker can freeze after confirming, and must not then undo its successor's write.
            with suppress(WatchError):
                return await self._replace(known, piece.model_copy(update={"people": people}))

    async def _replace(self, known: HomeEntry | None, piece: HomeEntry) -> None:
        own = key("piece", piece.thread)
        async with self._redis.pipeline() as step:
            await step.watch(own)
            stored = await step.get(own)
            if known != (HomeEntry.read(stored) if stored else None):
                raise WatchError
            step.multi()  # type: ignore[no-untyped-call]
            step.set(own, piece.model_dump_json())
            for name, belongs in _lists(piece).items():
                if belongs:
                    step.zadd(name, {piece.thread: piece.started})
                else:
                    step.zrem(name, piece.thread)
            await step.execute()

    async def erase(self, thread: str) -> None:
        if piece := await self._read(thread):
            async with self._redis.pipeline() as step:
                for name in _lists(piece):
                    step.zrem(name, thread)
                step.delete(key("piece", thread))
                await step.execute()

    async def lists_of(self, thread: str) -> list[str]:
        """Every list that could name the thread."""
        piece = await self._read(thread)
        return list(_lists(piece)) if piece else []

    async def open_for(self, person: str, channels: Collection[str], most: int) -> Listing:
        return await self._newest([_open(channel, person) for channel in channels], most)

    async def drafted(self, channels: Collection[str], most: int) -> Listing:
        return await self._newest([_drafted(channel) for channel in channels], most)

    async def _newest(self, lists: list[str], most: int) -> Listing:
        async with self._redis.pipeline(transaction=False) as step:
            for name in lists:
                step.zcard(name)
                step.zrevrange(name, 0, most - 1, withscores=True)
            answers = await step.execute()
        heads = ((started, thread) for head in answers[1::2] for thread, started in head)
        names = [key("piece", thread.decode()) for _, thread in heapq.nlargest(most, heads)]
        stored: Any = await self._redis.mget(names) if names else []
        return Listing(
            tuple(map(HomeEntry.read, filter(None, stored))), sum(answers[::2]) - len(names)
        )

    async def _read(self, thread: str) -> HomeEntry | None:
        stored = await self._redis.get(key("piece", thread))
        return HomeEntry.read(stored) if stored else None


def _lists(piece: HomeEntry) -> dict[str, bool]:
    """Every list that could name the piece, and whether it should."""
    phase = piece.standing.phase
    own = {_open(piece.channel, person): phase != "approved" for person in piece.people}
    return own | {_drafted(piece.channel): phase == "drafted"}


def _open(channel: str, person: str) -> str:
    return key("pieces", channel, "open", person)


def _drafted(channel: str) -> str:
    return key("pieces", channel, "drafted")
