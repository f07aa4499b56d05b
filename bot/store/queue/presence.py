"""Tells a dead process from a silent one, so that its lanes need not wait for their leases.

Each worker subscribes to a channel of its own. A process that is killed loses its connection at
once. One that is frozen or cut off keeps it, and is left to the lease.
"""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from statistics import mean
from typing import Any
from uuid import uuid4

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from agents.concurrency import together
from bot.store.keys import key
from bot.store.queue.hold import Lane, LeaseLost, process_of
from bot.store.queue.lanes import BUSY

_ABSENCES = 3
"""How many looks in a row must miss a process, since a live one soon subscribes again."""
_SPARE_LANES = 3


class Presence:
    def __init__(self, redis: Redis) -> None:
        self.process = uuid4().hex
        self.channel = _channel(self.process)
        self.crowded = False
        """Whether this process held far more lanes than the others at the last look.

        A slow process rarely empties a lane before its next request, so it would gather them all.
        """
        self._redis = redis
        self._absences = Counter[str]()

    async def free_lanes(self, schedule: Callable[[str, str], Awaitable[None]]) -> bool:
        """Schedules a new job for each lane whose holder's process is dead. True if one is."""

        async def free(thread: str, job: str, holder: str) -> None:
            with suppress(LeaseLost):
                if successor := await Lane(self._redis, thread).take(job, dead=holder):
                    await schedule(thread, successor)

        before, self._absences = self._absences, Counter()
        busy: Any = await self._redis.hgetall(BUSY)
        async with self._redis.pipeline(transaction=False) as reading:
            for thread in busy:
                reading.hget(key("hold", thread.decode()), "holder")
            holders = [(holder or b"").decode() for holder in await reading.execute()]
        held = Counter(map(process_of, holders))
        others = {*held} - {"", self.process}
        absent = await self._unsubscribed(others)
        shares = [held[process] for process in others - absent]
        self.crowded = bool(shares) and held[self.process] > mean(shares) + _SPARE_LANES
        self._absences.update({process: before[process] + 1 for process in absent})
        dead = {process for process in absent if self._absences[process] >= _ABSENCES}
        await together(
            free(thread.decode(), job.decode(), holder)
            for (thread, job), holder in zip(busy.items(), holders, strict=True)
            if process_of(holder) in dead
        )
        return bool(dead)

    async def _unsubscribed(self, processes: set[str]) -> set[str]:
        # A host may refuse the command, or miscount behind a proxy, as our own channel would show.
        with suppress(ResponseError):
            if processes:
                counts = await self._redis.pubsub_numsub(self.channel, *map(_channel, processes))
                own, *others = (count for _, count in counts)
                return {
                    it for it, count in zip(processes, others, strict=True) if own and not count
                }
        return set()


def _channel(process: str) -> str:
    return key("lanes", "process", process)
