"""One turn: from the head of a lane, through the newsroom, to the thread."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import structlog
from google.adk.errors import StaleSessionError
from redis.asyncio import Redis
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import (
    Action,
    Controls,
    Decision,
    Halt,
    Outcome,
    Person,
    Progress,
    Reply,
    Request,
    Standing,
)
from agents.messages import say
from agents.runtime.runner import FlowRunner
from bot.background import Background
from bot.slack.calls import RootDeleted, ThreadClosed
from bot.slack.delivery.notices import Notices
from bot.slack.delivery.opening import Opener
from bot.slack.delivery.poster import Publisher
from bot.slack.delivery.progress import Card
from bot.slack.delivery.updates import MessageUpdater
from bot.slack.inbound.files import Files
from bot.slack.inbound.messages import said_after, timestamp
from bot.slack.people import People
from bot.slack.workspace import Identity, Thread
from bot.store.home_index import HomeEntry, HomeIndex
from bot.store.posts import Posts
from bot.store.queue.jobs import CRASHES_TO_DROP
from bot.store.queue.lanes import ROOT_DELETED, Entry, Lane, append
from bot.worker.queue_watcher import QueueWatcher

log = structlog.get_logger(__name__)

CRASHES_TO_SET_ASIDE = 3
"""From here on the flow is told to halt, and answers with a Retry."""
_CATCH_UP_SECONDS = 1


@dataclass(frozen=True)
class Worker:
    newsroom: FlowRunner
    redis: Redis
    client: AsyncWebClient
    bot: Identity
    people: People
    editor: MessageUpdater
    files: Files
    opener: Opener
    asides: Notices
    background: Background
    approvers: tuple[Person, ...]

    async def serve(self, lane: Lane, head: Entry) -> None:
        """Returns when the entry is done with. It is safe to call again after any failure."""
        posts = Posts(self.redis, lane.thread)
        if not head.command:
            async with self._kept_for_writing_ahead(lane):
                await self._answer(lane, posts, head)
        elif lane.crashes == CRASHES_TO_DROP:
            language = await self._language(posts, head.request)
            apology = say(language, "failure.crashed")
            await self.opener.decline(lane, posts, head.command, apology, language)
        else:
            await self.opener.open(lane, posts, head.request, head.command)

    @asynccontextmanager
    async def _kept_for_writing_ahead(self, lane: Lane) -> AsyncIterator[None]:
        """Holds on to the head, so that the next request comes to the process that is writing."""
        try:
            yield
            if writing := self.newsroom.writing_ahead(lane.thread):
                writing.add_done_callback(lambda _: lane.changed.set())
                while len(await lane.entries()) == 1 and not writing.done():
                    await lane.change()
        except BaseException:
            await self.newsroom.stop_writing_ahead(lane.thread)
            raise

    async def _answer(self, lane: Lane, posts: Posts, head: Entry) -> None:
        thread = Thread.named(lane.thread)
        publisher = Publisher(self.client, self.bot, thread, lane, posts, self.editor)
        started = time.monotonic()
        if await lane.has_had(ROOT_DELETED.request):
            return await self._clear_away(publisher, head.request)
        try:
            if not lane.begun and lane.crashes < CRASHES_TO_SET_ASIDE:
                place, first = await lane.earliest()
                if await _may_approve(posts, first):
                    # Most typed messages approve nothing, and must not wait out a rate limit.
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_CATCH_UP_SECONDS if first.ts else None):
                            await self._catch_up(publisher, first.request)
                    place, _ = await lane.earliest()
                head = await lane.begin(place)
            with structlog.contextvars.bound_contextvars(turn=head.request.id):
                await self._respond(publisher, head)
                log.info("turn finished", seconds=round(time.monotonic() - started, 2))
        except ThreadClosed as closed:
            log.warning("work stopped, as the thread is closed to the bot", cause=str(closed))
            await self.newsroom.stop_writing_ahead(thread.id)
            if isinstance(closed, RootDeleted):
                await append(self.redis, thread.id, ROOT_DELETED, joins=False)
            await lane.drop_waiting()
            if await lane.has_had(ROOT_DELETED.request):
                await self._clear_away(publisher, head.request)
        return None

    async def _respond(self, publisher: Publisher, head: Entry) -> None:
        request = head.request
        await self.people.meet(request.author.id)
        language = await self._language(publisher.posts, request)
        if publisher.lane.crashes == CRASHES_TO_DROP:
            await Card(publisher, request.id).abandon()
            await publisher.publish(_apology(request, language))
        elif reason := await self.people.refusal(request, language):
            if request.addressed:
                await publisher.publish(_refusal(request, reason, language))
        else:
            await self._take_turn(publisher, await self._complete(publisher, head))

    async def _catch_up(self, publisher: Publisher, request: Request) -> None:
        """Fetches the messages that Slack has yet to deliver, or delivered too early to be kept."""
        thread, posts, sent = publisher.thread, publisher.posts, timestamp(request.sent_at)
        since = await posts.heard_until() or sent
        said = await said_after(self.client, self.bot, thread, since)
        for entry in said:
            await append(self.redis, thread.id, entry, joins=False)
        await posts.set_heard_until(said[-1].request.id if said else since)

    async def _clear_away(self, publisher: Publisher, request: Request) -> None:
        """The piece itself stays in the store, but nothing shows or works on it any more."""
        await self.newsroom.stop_writing_ahead(publisher.thread.id)
        await HomeIndex(self.redis).erase(publisher.thread.id)
        if request.id != ROOT_DELETED.request.id:
            await Card(publisher, request.id).abandon()
            await publisher.take_back_strays(since=request.sent_at)

    async def _language(self, posts: Posts, request: Request) -> str:
        return await posts.language() or await self.people.language(request.author, request.text)

    async def _complete(self, publisher: Publisher, head: Entry) -> Request:
        """Fills in what the listener had no time to find out."""
        request, thread = head.request, publisher.thread
        found: dict[str, object] = {
            "author": await self.people.named(request.author),
            "channel": thread.channel,
            "approvers": self.approvers,
            "language": await self._language(publisher.posts, request),
        }
        if head.ts:
            found["gate"] = await publisher.posts.gate_before(head.ts)
            if head.ts != thread.root and await publisher.lane.began_with(request):
                found["discussion"] = await self.people.discussion(thread, before=head.ts)
        return request.model_copy(update=found)

    async def _take_turn(self, publisher: Publisher, request: Request) -> None:
        lane, card, tasks = publisher.lane, Card(publisher, request.id), asyncio.TaskGroup()
        decided: set[str] = set()

        def report(update: Progress | Decision) -> None:
            if isinstance(update, Progress):
                card.show(update)
            elif update.gate not in decided:
                decided.add(update.gate)
                tasks.create_task(publisher.close_gate(update))

        controls = Controls(report, download=self.files.download)
        if lane.crashes >= CRASHES_TO_SET_ASIDE:
            controls.halt.set_result(Halt())
        lookout = QueueWatcher(
            self.newsroom, self.people, self.asides, self.background, lane, request, controls.halt
        )
        request = request.model_copy(update={"more_waiting": bool(await lookout.look())})
        try:
            async with tasks:
                tasks.create_task(card.run())
                tasks.create_task(lookout.run())
                if not await publisher.posts.heard_until():
                    tasks.create_task(self._catch_up(publisher, request))
                outcome = await self._run_flow(lane, request, controls)
                if not lane.crashes:
                    self.newsroom.write_ahead(lane.thread, request, outcome)
                for decision in outcome.decisions:
                    report(decision)
                await card.finish()
                if outcome.standing:
                    await self._record(publisher, request.author, outcome.standing)
                await lookout.stand_down()
                for section in outcome.sections:
                    await publisher.publish(section)
        except ExceptionGroup as failures:
            first = failures.exceptions[0]
            raise first from first.__cause__

    async def _run_flow(self, lane: Lane, request: Request, controls: Controls) -> Outcome:
        while True:
            await lane.confirm()
            # A write that a frozen worker or a stalled Redis held back can land after our read.
            with suppress(StaleSessionError):
                return await self.newsroom.take_turn(lane.thread, request, controls)

    async def _record(self, publisher: Publisher, author: Person, standing: Standing) -> None:
        thread = publisher.thread
        await publisher.lane.confirm()
        await publisher.posts.set_language(standing.language)
        if standing.title.strip():
            piece = HomeEntry(
                thread=thread.id,
                channel=thread.channel,
                started=float(thread.root),
                standing=standing,
                people=frozenset({author.id}),
            )
            await HomeIndex(self.redis).update(piece, publisher.lane.confirm)


async def _may_approve(posts: Posts, entry: Entry) -> bool:
    """An approval must not overtake a note. What a message means is not known yet."""
    if entry.ts:
        return await posts.gate_before(entry.ts) is not None
    return entry.request.action is Action.APPROVE


def _apology(request: Request, language: str) -> Reply:
    body = say(language, "failure.crashed")
    return Reply(id=f"{request.id}/dropped", kind="failure", language=language, body=body)


def _refusal(request: Request, reason: str, language: str) -> Reply:
    return Reply(
        id=f"{request.id}/refused",
        kind="notice",
        language=language,
        body=reason,
        private_to=request.author,
    )
