"""One turn: from the head of a lane, through the flow, to the outbox."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

import structlog
from google.adk.errors import StaleSessionError
from redis.asyncio import Redis
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Controls, Halt, Outcome, Person, Reply, Request
from agents.intents import Approve, Publish
from agents.messages import say
from agents.runtime.runner import FlowRunner
from bot.background import Background
from bot.slack.calls import RootDeleted, ThreadClosed, unless_closed
from bot.slack.delivery.notices import Notices
from bot.slack.delivery.opening import Opener
from bot.slack.delivery.poster import Poster
from bot.slack.delivery.progress import Card
from bot.slack.delivery.updates import MessageUpdater
from bot.slack.home import Home
from bot.slack.inbound.files import Files
from bot.slack.people import LONGEST_MESSAGE, People
from bot.slack.workspace import Identity, Thread
from bot.store.home_index import HomeIndex
from bot.store.posts import Posts
from bot.store.queue.drainer import CRASHES_TO_DROP
from bot.store.queue.hold import Lane, Postponed
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import ROOT_DELETED, Entry, append
from bot.worker.catch_up import catch_up
from bot.worker.outbox import Outbox
from bot.worker.publisher import Publisher
from bot.worker.queue_watcher import QueueWatcher

log = structlog.get_logger(__name__)

CRASHES_TO_SET_ASIDE = 3
"""From here on the flow is told to halt, and answers with a Retry."""
_CATCH_UP_SECONDS = 1


@dataclass(frozen=True)
class Worker:
    runner: FlowRunner
    redis: Redis
    jobs: Jobs
    client: AsyncWebClient
    bot: Identity
    people: People
    updater: MessageUpdater
    files: Files
    opener: Opener
    notices: Notices
    background: Background
    approvers: tuple[Person, ...]
    publisher: Publisher

    async def serve(self, lane: Lane, head: Entry) -> None:
        """Returns when the entry is done with. It is safe to call again after any failure."""
        posts = Posts(self.redis, lane.thread)
        try:
            if not head.command:
                await self._answer_and_stay(lane, posts, head)
            elif lane.crashes == CRASHES_TO_DROP:
                language = await self._language(posts, head.request)
                apology = say(language, "failure.crashed")
                await self.opener.decline(lane, posts, head.command, apology, language)
            else:
                await self.opener.open(lane, posts, head.request, head.command)
        except ThreadClosed as closed:
            raise Postponed(str(closed)) from None

    async def _answer_and_stay(self, lane: Lane, posts: Posts, head: Entry) -> None:
        """Keeps the lane while a draft is written ahead, so that the next request comes here."""
        try:
            await self._answer(lane, posts, head)
            if writing := self.runner.ahead.running(lane.thread):
                writing.add_done_callback(lambda _: lane.changed.set())
                while len(await lane.entries()) == 1 and not writing.done():
                    await lane.change()
        except BaseException:
            await self.runner.ahead.end(lane.thread)
            raise

    async def _answer(self, lane: Lane, posts: Posts, head: Entry) -> None:
        thread, started = Thread.named(lane.thread), time.monotonic()
        poster = Poster(self.client, self.bot, thread, lane, posts, self.updater)
        if await lane.has_had(ROOT_DELETED.request):
            return await self._clear_away(poster, head.request)
        try:
            if not lane.begun and lane.crashes < CRASHES_TO_SET_ASIDE:
                head = await self._begin_earliest(poster)
            with structlog.contextvars.bound_contextvars(turn=head.request.id):
                await self._respond(poster, head)
                log.info("turn finished", seconds=round(time.monotonic() - started, 2))
        except RootDeleted:
            log.warning("work stopped, as the thread's root was deleted")
            await append(self.redis, thread.id, ROOT_DELETED, joins=False)
            await lane.drop_waiting()
            await self._clear_away(poster, head.request)
        return None

    async def _begin_earliest(self, poster: Poster) -> Entry:
        """Reads the thread before what may be an approval, so that it overtakes no note."""
        lane, (position, first) = poster.lane, await poster.lane.earliest()
        is_click = isinstance(first.request.intent, Approve | Publish)
        if is_click or (first.ts and await poster.posts.gate_before(first.ts)):
            try:
                # Most typed messages approve nothing, and must not wait out a rate limit.
                async with asyncio.timeout(None if is_click else _CATCH_UP_SECONDS):
                    await catch_up(self.redis, poster, first.request, at_rest=True)
            except TimeoutError:
                if await self._may_mean_approve(poster, first):
                    await catch_up(self.redis, poster, first.request, at_rest=True)
            position, _ = await lane.earliest()
        return await lane.begin(position)

    async def _may_mean_approve(self, poster: Poster, typed: Entry) -> bool:
        if await self.people.refusal(typed.request):
            return False
        intent = await self.runner.read_early(poster.thread.id, await self._complete(poster, typed))
        return isinstance(intent, Approve | Publish | None)

    async def _respond(self, poster: Poster, head: Entry) -> None:
        request = head.request
        await self.people.meet(request.author.id)
        language = await self._language(poster.posts, request)
        if poster.lane.crashes == CRASHES_TO_DROP:
            await Card(poster, request.id).abandon()
            id_, apology = f"{request.id}/dropped", say(language, "failure.crashed")
            await poster.post_reply(Reply(id=id_, kind="failure", language=language, body=apology))
        elif reason := await self.people.refusal(request, language):
            # An outsider's side talk needs no answer, but an unread message may have been a note.
            if request.addressed or len(request.text) > LONGEST_MESSAGE:
                id_, to = f"{request.id}/refused", request.author
                notice = Reply(id=id_, kind="notice", language=language, body=reason, private_to=to)
                await poster.post_reply(notice)
        else:
            await self._take_turn(poster, await self._complete(poster, head))

    async def _clear_away(self, poster: Poster, request: Request) -> None:
        """Ends all work on a thread whose root is gone. The piece itself stays in the store."""
        await self.runner.ahead.end(poster.thread.id)
        await HomeIndex(self.redis).erase(poster.thread.id)
        if request.id != ROOT_DELETED.request.id:
            await Card(poster, request.id).abandon()
            await poster.take_back_strays(since=request.sent_at)

    async def _language(self, posts: Posts, request: Request) -> str:
        return await posts.language() or await self.people.language(request.author, request.text)

    async def _complete(self, poster: Poster, head: Entry) -> Request:
        """The request with what the listener had no time to find out."""
        request, thread = head.request, poster.thread
        found: dict[str, object] = {
            "author": await self.people.named(request.author),
            "attachments": await self.files.described(request.attachments),
            "by_guest": await self.people.is_guest(request.author),
            "in_shared_channel": await self.people.can_outsiders_read(thread, head.shared),
            "time_zone": await self.people.time_zone(request.author),
            "channel": thread.channel,
            "approvers": self.approvers,
            "language": await self._language(poster.posts, request),
        }
        if head.ts:
            found["seen_gate"] = await poster.posts.gate_before(head.ts)
            if head.ts != thread.root and await poster.lane.began_with(request):
                found["discussion"], files = await self.people.discussion(thread, before=head.ts)
                found["discussion_attachments"] = await self.files.described(files)
        if thread.is_direct and head.ts == thread.root:
            home = Home(self.client, self.bot, self.people, HomeIndex(self.redis), self.approvers)
            found["open_elsewhere"] = await home.links(request.author, thread.channel)
        return request.model_copy(update=found)

    async def _take_turn(self, poster: Poster, request: Request) -> None:
        lane, card = poster.lane, Card(poster, request.id)
        controls = Controls(
            card.show,
            download=self.files.download,
            was_posted=poster.posts.has_gate,
            keeps_timers=True,
        )
        if lane.crashes >= CRASHES_TO_SET_ASIDE:
            controls.halt.set_result(Halt())
        watcher = QueueWatcher(
            self.runner, self.people, self.notices, self.background, lane, request, controls.halt
        )
        request = request.model_copy(update={"more_waiting": bool(await watcher.look())})
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(card.run())
                tasks.create_task(watcher.run())
                # Slack sends no events for a thread that is closed to us.
                if lane.postponements or not await poster.posts.heard_until():
                    reading = catch_up(self.redis, poster, request, at_rest=False)
                    tasks.create_task(unless_closed(reading))
                outcome = await self._run_flow(lane, request, controls)
                if not lane.crashes and not lane.postponements:
                    await self.runner.write_ahead(lane.thread, request, outcome)
                await card.finish(halted=controls.halt.done())
                await watcher.stand_down()
                outbox = Outbox(poster, HomeIndex(self.redis), self.publisher, self.jobs)
                await outbox.flush(outcome, request)
        except ExceptionGroup as failures:
            first = failures.exceptions[0]
            raise first from first.__cause__

    async def _run_flow(self, lane: Lane, request: Request, controls: Controls) -> Outcome:
        while True:
            await lane.confirm()
            # A write that a frozen worker or a stalled Redis held back can land after our read.
            with suppress(StaleSessionError):
                return await self.runner.take_turn(lane.thread, request, controls)
