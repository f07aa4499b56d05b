"""Tells a dead process from a silent one, so that its lanes need not wait for their leases.

Each worker subscribes to a channel of its own. A process that is killed loses its connection at
once. One that is frozen or cut off keeps it, and is left to the lease.
"""

from collections.abc import Sequence
from contextlib import suppress
from uuid import uuid4

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from bot.store.keys import key
from bot.store.queue.hold import Lane, LeaseLost, process_of


class Presence:
    def __init__(self, redis: Redis) -> None:
        self.process = uuid4().hex
        self.channel = _channel(self.process)
        self._redis = redis
        self._absent: set[str] = set()

    async def free_lanes(self, jobs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        """Each thread with its job, which is a new one where the holder's process is dead.

        Dead means absent at this call and the last, since a live process soon subscribes again.
        """
        before, self._absent = self._absent, set()
        async with self._redis.pipeline(transaction=False) as reading:
            for thread, _ in jobs:
                reading.hget(key("hold", thread), "holder")
            holders = [(holder or b"").decode() for holder in await reading.execute()]
        self._absent = await self._unsubscribed({*map(process_of, holders)} - {"", self.process})
        dead, freed = before & self._absent, dict(jobs)
        for (thread, job), holder in zip(jobs, holders, strict=True):
            if process_of(holder) in dead:
                with suppress(LeaseLost):
                    freed[thread] = await Lane(self._redis, thread).take(job, dead=holder) or job
        return list(freed.items())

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
