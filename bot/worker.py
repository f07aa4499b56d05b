"""One turn: from the head of a lane, through the newsroom, to the thread."""

import asyncio
import time
from dataclasses import dataclass

import structlog
from redis.asyncio import Redis
from slack_sdk.web.async_client import AsyncWebClient

from agents.catalogue import say
from agents.contract import Controls, Decision, Halt, Person, Progress, Request, Section, Standing
from agents.newsroom import Newsroom
from bot.background import Background
from bot.lookout import Lookout
from bot.slack.asides import Asides
from bot.slack.calls import RootDeleted, ThreadClosed
from bot.slack.edits import Editor
from bot.slack.files import Files
from bot.slack.opening import Opener
from bot.slack.people import People
from bot.slack.progress import Card
from bot.slack.publisher import Publisher
from bot.slack.workspace import Identity, Thread
from bot.store.lanes import Entry, Lane
from bot.store.pieces import Piece, Pieces
from bot.store.posts import Posts

log = structlog.get_logger(__name__)

CRASHES_TO_SET_ASIDE = 3
"""From here on the flow is told to halt, and answers with a Retry."""
CRASHES_TO_DROP = 5
"""Even halting crashes, so the flow is left out. If saying so crashes too, only the log is told."""


@dataclass(frozen=True)
class Worker:
    newsroom: Newsroom
    redis: Redis
    client: AsyncWebClient
    bot: Identity
    people: People
    editor: Editor
    files: Files
    opener: Opener
    asides: Asides
    background: Background
    approvers: tuple[Person, ...]

    async def serve(self, lane: Lane, head: Entry) -> None:
        """Returns when the entry is done with. It is safe to call again after any failure."""
        if lane.crashes > CRASHES_TO_DROP:
            log.error("the request was dropped, as it crashes every worker")
            return
        posts = Posts(self.redis, lane.thread)
        if not head.command:
            await self._answer(lane, posts, head)
        elif lane.crashes == CRASHES_TO_DROP:
            language = await self._language(posts, head.request)
            apology = say(language, "failure.crashed")
            await self.opener.decline(lane, posts, head.command, apology, language)
        else:
            await self.opener.open(lane, posts, head.request, head.command)

    async def _answer(self, lane: Lane, posts: Posts, head: Entry) -> None:
        thread = Thread.named(lane.thread)
        publisher = Publisher(self.client, self.bot, thread, lane, posts, self.editor)
        request, started = head.request, time.monotonic()
        language = await self._language(posts, request)
        try:
            if lane.crashes == CRASHES_TO_DROP:
                await publisher.publish(_apology(request, language))
            elif reason := await self.people.refusal(request, language):
                if request.addressed:
                    await publisher.publish(_refusal(request, reason, language))
            else:
                await self._take_turn(publisher, await self._complete(publisher, head))
        except ThreadClosed as closed:
            log.warning("work stopped, as the thread is closed to the bot", cause=str(closed))
            if isinstance(closed, RootDeleted):
                await Pieces(self.redis).erase(thread.id)
        else:
            log.info("turn finished", seconds=round(time.monotonic() - started, 2))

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
        lookout = Lookout(
            self.newsroom, self.people, self.asides, self.background, lane, request, controls.halt
        )
        request = request.model_copy(update={"more_waiting": bool(await lookout.look())})
        try:
            async with tasks:
                tasks.create_task(card.run())
                tasks.create_task(lookout.run())
                outcome = await self.newsroom.take_turn(lane.thread, request, controls)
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

    async def _record(self, publisher: Publisher, author: Person, standing: Standing) -> None:
        thread = publisher.thread
        await publisher.lane.confirm()
        await publisher.posts.set_language(standing.language)
        if standing.title.strip():
            piece = Piece(
                thread=thread.id,
                channel=thread.channel,
                started=float(thread.root),
                standing=standing,
                people=frozenset({author.id}),
            )
            await Pieces(self.redis).update(piece)


def _apology(request: Request, language: str) -> Section:
    body = say(language, "failure.crashed")
    return Section(id=f"{request.id}/dropped", kind="failure", language=language, body=body)


def _refusal(request: Request, reason: str, language: str) -> Section:
    return Section(
        id=f"{request.id}/refused",
        kind="notice",
        language=language,
        body=reason,
        private_to=request.author,
    )
