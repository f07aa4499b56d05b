"""Watches the requests that wait behind a running turn: obeys a stop, and acknowledges a note."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from redis.exceptions import RedisError

from agents.concurrency import heed_cancellation
from agents.contract import Halt, Request
from agents.intents import AddSources, Intent, Revise, Stop
from agents.runtime.runner import FlowRunner
from bot.background import Background
from bot.slack.calls import RootDeleted
from bot.slack.delivery.notices import Notices
from bot.slack.people import People
from bot.slack.workspace import Thread
from bot.store.queue.hold import Lane
from bot.store.queue.lanes import ROOT_DELETED, Entry


@dataclass
class QueueWatcher:
    runner: FlowRunner
    people: People
    notices: Notices
    background: Background
    """Runs the readings, since the router may answer about a note only after the turn."""
    lane: Lane
    turn: Request
    halt: asyncio.Future[Halt]
    _seen: set[str] = field(default_factory=set)
    _watching: bool = True

    async def look(self) -> list[Entry]:
        """Attends to the requests that wait for the flow, and returns them."""
        _, *behind = await self.lane.entries()
        if any(entry.request.id == ROOT_DELETED.request.id for entry in behind):
            raise RootDeleted("the root was deleted")
        waiting = [entry for entry in behind if not await self.people.refusal(entry.request)]
        for entry in waiting:
            request = entry.request
            if request.intent == Stop(turn=self.turn.id):
                await self._halt_for(request)
            elif isinstance(request.intent, Revise | None) and request.id not in self._seen:
                self._seen.add(request.id)
                earlier = [it.request for it in waiting if it.request.sent_at < request.sent_at]
                self.background.start(self._attend_to(entry, earlier))
        return waiting

    async def run(self) -> None:
        """Raises LeaseLost or RootDeleted as soon as either is so, which ends the turn."""
        while self._watching:
            heed_cancellation()
            with suppress(RedisError):
                await self.look()
            if self._watching:
                await self.lane.change()

    async def stand_down(self) -> None:
        """Looks once more, for a note whose news has not come through yet, and ends `run`."""
        self._watching = False
        with suppress(RedisError):
            await self.look()
        self.lane.changed.set()

    async def _attend_to(self, entry: Entry, earlier: Sequence[Request]) -> None:
        request = entry.request
        try:
            match request.intent or await self._read(request, earlier):
                case Stop():
                    await self._halt_for(request)
                case Revise() | AddSources():
                    await self.notices.acknowledge(Thread.named(self.lane.thread), entry)
        except RedisError:
            self._seen.remove(request.id)

    async def _read(self, request: Request, earlier: Sequence[Request]) -> Intent | None:
        if self.halt.done() and not self.halt.result().by:
            return None  # Reading this very message may be what keeps crashing.
        *before, named = [
            each.model_copy(update={"author": await self.people.named(each.author)})
            for each in (*earlier, request)
        ]
        return await self.runner.read_early(self.lane.thread, named, [self.turn, *before])

    async def _halt_for(self, stop: Request) -> None:
        person = await self.people.named(stop.author)
        if not self.halt.done():
            self.halt.set_result(Halt(by=person))
