"""Carries out a `Publish` effect, and queues what came of it as the thread's next request."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError

from agents.contract import Publish, Request
from agents.editorial.model.publication import Publication
from agents.intents import PublishResult
from bot.background import see_through
from bot.monitoring.redaction import as_refusal, secret_hider
from bot.publishing.destination import Destination, EditedThere, Refusal
from bot.store.queue.hold import Lane, LeaseLost
from bot.store.queue.lanes import Entry, append

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 120
"""How long a destination may keep the thread's other requests waiting."""
DOUBT_LEASES = 1.6
"""`doubt_seconds` as a number of leases: 8 s by default, since a busy site is slow to store."""
_HANDOVER_SECONDS = 5
_LOOK_AGAIN_SECONDS = 0.5
_LONGEST_DETAIL = 300


class _OnItsWay(Exception):
    """An earlier try has asked the site for the same thing, which the site may still be storing."""


@dataclass(frozen=True)
class Publisher:
    redis: Redis
    destinations: Mapping[str, Destination]
    doubt_seconds: float
    """How long to look for what an earlier try asked a site to create, before asking again."""

    async def publish(self, job: Publish, lane: Lane, cause: Request) -> None:
        """Safe to call again: a result is queued once, and a destination finds its own post."""
        id_ = f"{cause.id}-published-{job.piece}-{job.destination}-{job.edition.number}"
        # With the time of its cause, it goes ahead of all that has been sent since.
        request = Request(id=id_, author=cause.author, sent_at=cause.sent_at)
        if await lane.has_had(request):
            return
        attempt = asyncio.create_task(self._attempt(job, lane))
        try:
            result = await asyncio.shield(attempt)
        except asyncio.CancelledError:
            # Finishing spares the next worker from waiting for a request that was never sent.
            await see_through(_finish(attempt), _HANDOVER_SECONDS)
            raise
        await lane.confirm()
        await append(self.redis, lane.thread, Entry(request=request.meaning(result)), joins=False)

    async def _attempt(self, job: Publish, lane: Lane) -> PublishResult:
        result = PublishResult(piece=job.piece, order=job.order)
        try:
            if job.destination not in self.destinations:
                raise Refusal("not_found")
            async with asyncio.timeout(PATIENCE_SECONDS):
                made = await self._create_once(job, lane)
            return result.model_copy(update={"publication": made})
        except EditedThere as edited:
            return result.model_copy(update={"edited_at": edited.url})
        except (LeaseLost, RedisError):
            raise
        except Exception as error:
            if not isinstance(error, Refusal | TimeoutError):
                log.exception("a publication failed", destination=job.destination)
            refusal = as_refusal(error)
        cause = refusal.cause
        log.warning("a publication was refused", destination=job.destination, cause=cause)
        detail = " ".join(secret_hider()(refusal.detail).split())[:_LONGEST_DETAIL]
        return result.model_copy(update={"cause": cause, "detail": detail})

    async def _create_once(self, job: Publish, lane: Lane) -> Publication:
        async def announce(thing: str) -> None:
            step = f"{job.destination} {job.key} {thing}"
            if not await lane.claim(step, self.doubt_seconds):
                raise _OnItsWay

        while True:
            with suppress(_OnItsWay):
                return await self.destinations[job.destination].publish(job, announce)
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)


async def _finish(attempt: asyncio.Task[PublishResult]) -> None:
    await attempt
