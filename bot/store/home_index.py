"""App Home's index, with lists for each channel so that only a viewer's own are read."""

import heapq
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, get_args

from redis.asyncio import Redis
from redis.exceptions import WatchError

from agents.contract import Standing
from bot.store.keys import ThreadKey, key
from bot.store.version import Record

Confirm = Callable[[], Awaitable[None]]
Group = Literal["open", "stalled", "signed", "watched"]
"""A piece is in one of these lists for each person who has worked on it."""


class HomeEntry(Record):
    thread: str
    channel: str
    started: float
    standing: Standing
    people: frozenset[str] = frozenset()
    """Everyone who has worked on it. A change after sign-off opens it again for all of them."""
    signed_at: float = 0
    """When its newest version was first listed as signed off, if that is known."""


@dataclass(frozen=True)
class Listing:
    newest: tuple[HomeEntry, ...] = ()
    more: int = 0


@dataclass(frozen=True)
class HomeIndex:
    """The pieces that App Home lists. Only the holder of a thread's lane may write its entry."""

    redis: Redis

    async def update(self, piece: HomeEntry, confirm: Confirm | None = None) -> None:
        """Stores the piece, adding the people already known. `confirm` raises on a lost lane."""
        while True:
            # A worker can freeze after confirming, and must not then undo its successor's write.
            with suppress(WatchError):
                return await self._replace(piece, confirm)

    async def _replace(self, piece: HomeEntry, confirm: Confirm | None) -> None:
        own = key("piece", piece.thread)
        known = await _read(self.redis, piece.thread)
        if confirm:
            await confirm()
        piece = _following(known, piece)
        if not known and not piece.standing.title.strip():
            return
        async with self.redis.pipeline() as step:
            await step.watch(own)
            if known != await _read(step, piece.thread):
                raise WatchError
            step.multi()  # type: ignore[no-untyped-call]
            step.set(own, piece.model_dump_json())
            for name, belongs in _lists(piece).items():
                if belongs:
                    step.zadd(name, {piece.thread: piece.signed_at or piece.started})
                else:
                    step.zrem(name, piece.thread)
            await step.execute()

    async def erase(self, thread: str) -> None:
        if piece := await _read(self.redis, thread):
            async with self.redis.pipeline() as step:
                for name in _lists(piece):
                    step.zrem(name, thread)
                step.delete(key("piece", thread))
                await step.execute()

    async def worked_on(
        self, person: str, channels: Collection[str], most: int, group: Group = "open"
    ) -> Listing:
        return await self._newest([_own(channel, group, person) for channel in channels], most)

    async def drafted(self, channels: Collection[str], most: int) -> Listing:
        return await self._newest([_drafted(channel) for channel in channels], most)

    async def _newest(self, lists: list[str], most: int) -> Listing:
        async with self.redis.pipeline(transaction=False) as step:
            for name in lists:
                step.zcard(name)
                step.zrevrange(name, 0, most - 1, withscores=True)
            answers = await step.execute()
        heads = ((started, thread) for head in answers[1::2] for thread, started in head)
        names = [key("piece", thread.decode()) for _, thread in heapq.nlargest(most, heads)]
        stored: Any = await self.redis.mget(names) if names else []
        return Listing(
            tuple(map(HomeEntry.read, filter(None, stored))), sum(answers[::2]) - len(names)
        )


async def keys_of(redis: Redis, thread: str) -> list[ThreadKey]:
    piece = await _read(redis, thread)
    lists = [ThreadKey("home", name, thread) for name in (_lists(piece) if piece else ())]
    return [ThreadKey("home", key("piece", thread)), *lists]


async def _read(redis: Redis, thread: str) -> HomeEntry | None:
    stored = await redis.get(key("piece", thread))
    return HomeEntry.read(stored) if stored else None


def _lists(piece: HomeEntry) -> dict[str, bool]:
    """Every list that could name the piece, and whether it should."""
    standing = piece.standing
    listed = bool(standing.title.strip()) and not standing.put_away
    done = "watched" if standing.watched else "signed"
    its_group = "stalled" if standing.stalled else done if standing.phase == "approved" else "open"
    own = {
        _own(piece.channel, group, person): listed and group == its_group
        for group in get_args(Group)
        for person in piece.people
    }
    return own | {_drafted(piece.channel): listed and standing.phase == "drafted"}


def _following(known: HomeEntry | None, piece: HomeEntry) -> HomeEntry:
    """The new entry, with what only the one before it can tell."""
    standing, signed_at = piece.standing, 0.0
    if standing.phase == "approved":
        was = known and (known.standing.phase, known.standing.version)
        signed_at = (
            known.signed_at if known and was == ("approved", standing.version) else time.time()
        )
    if known and not standing.title and standing.stalled:
        # A first topic that failed is named only by the turn that brought it.
        standing = standing.model_copy(update={"title": known.standing.title})
    people = piece.people | known.people if known else piece.people
    return piece.model_copy(update={"standing": standing, "people": people, "signed_at": signed_at})


def _own(channel: str, group: Group, person: str) -> str:
    return key("pieces", channel, group, person)


def _drafted(channel: str) -> str:
    return key("pieces", channel, "drafted")
