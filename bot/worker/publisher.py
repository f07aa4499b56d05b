"""Carries out a `Publish` effect, and queues what came of it as the thread's next request."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

import structlog
from redis.asyncio import Redis

from agents.contract import Publish, Request
from agents.intents import PublishResult
from bot.background import see_through
from bot.monitoring.redaction import as_refusal, secret_hider
from bot.publishing.destination import Destination, EditedThere, Refusal
from bot.store.queue.hold import Lane
from bot.store.queue.lanes import Entry, append

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 120
"""How long a destination may keep the thread's other requests waiting."""
_HANDOVER_SECONDS = 5
_LONGEST_DETAIL = 300


@dataclass(frozen=True)
class Publisher:
    redis: Redis
    destinations: Mapping[str, Destination]

    async def publish(self, job: Publish, lane: Lane, cause: Request) -> None:
        """Safe to call again: a result is queued once, and a destination finds its own post."""
        id_ = f"{cause.id}-published-{job.piece}-{job.destination}-{job.edition.number}"
        # With the time of its cause, it goes ahead of all that has been sent since.
        request = Request(id=id_, author=cause.author, sent_at=cause.sent_at)
        if await lane.has_had(request):
            return
        # A site may still be storing a dead worker's post, which the next one has to find.
        await lane.keep_whole_lease()
        attempt = asyncio.create_task(self._attempt(job))
        try:
            result = await asyncio.shield(attempt)
        except asyncio.CancelledError:
            # The next worker starts at once, and would not find a post that is still on its way.
            await see_through(_finish(attempt), _HANDOVER_SECONDS)
            raise
        await lane.confirm()
        await append(self.redis, lane.thread, Entry(request=request.meaning(result)), joins=False)

    async def _attempt(self, job: Publish) -> PublishResult:
        result = PublishResult(piece=job.piece, order=job.order)
        try:
            if job.destination not in self.destinations:
                raise Refusal("not_found")
            async with asyncio.timeout(PATIENCE_SECONDS):
                made = await self.destinations[job.destination].publish(job)
            return result.model_copy(update={"publication": made})
        except EditedThere as edited:
            return result.model_copy(update={"edited_at": edited.url})
        except Exception as error:
            if not isinstance(error, Refusal | TimeoutError):
                log.exception("a publication failed", destination=job.destination)
            refusal = as_refusal(error)
        cause = refusal.cause
        log.warning("a publication was refused", destination=job.destination, cause=cause)
        detail = " ".join(secret_hider()(refusal.detail).split())[:_LONGEST_DETAIL]
        return result.model_copy(update={"cause": cause, "detail": detail})


async def _finish(attempt: asyncio.Task[PublishResult]) -> None:
    await attempt
