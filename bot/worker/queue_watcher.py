"""Watches the requests that wait behind a running turn: obeys a stop, and acknowledges a note."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from redis.exceptions import RedisError

from agents.concurrency import heed_cancellation
from agents.contract import Action, Halt, Request
from agents.runtime.runner import FlowRunner
from bot.background import Background
from bot.slack.calls import RootDeleted
from bot.slack.delivery.notices import Notices
from bot.slack.people import People
from bot.slack.workspace import Thread
from bot.store.queue.lanes import ROOT_DELETED, Entry, Lane


@dataclass
class QueueWatcher:
    newsroom: FlowRunner
    people: People
    asides: Notices
    background: Background
    """It outlives the turn, since the router may answer about a note only afterwards."""
    lane: Lane
    turn: Request
    halt: asyncio.Future[Halt]
    _overheard: set[str] = field(default_factory=set)
    _on_duty: bool = True

    async def look(self) -> list[Entry]:
        """Attends to the requests that wait for the flow, and returns them."""
        _, *behind = await self.lane.entries()
        if any(entry.request.id == ROOT_DELETED.request.id for entry in behind):
            raise RootDeleted("the root was deleted")
        waiting = [entry for entry in behind if not await self.people.refusal(entry.request)]
        for entry in waiting:
            request = entry.request
            if request.action is Action.STOP and request.gate == self.turn.id:
                await self._halt_for(request)
            elif request.action in (None, Action.REVISE) and request.id not in self._overheard:
                self._overheard.add(request.id)
                self.background.start(self._overhear(entry))
        return waiting

    async def run(self) -> None:
        """Raises LeaseLost or RootDeleted as soon as either is so, which ends the turn."""
        while self._on_duty:
            heed_cancellation()
            with suppress(RedisError):
                await self.look()
            if self._on_duty:
                await self.lane.change()

    async def stand_down(self) -> None:
        """Looks once more, for a note whose news has not come through yet."""
        self._on_duty = False
        with suppress(RedisError):
            await self.look()
        self.lane.changed.set()

    async def _overhear(self, entry: Entry) -> None:
        request = entry.request
        try:
            match request.action or await self._meaning(request):
                case Action.STOP if self.turn.action is not Action.STOP:
                    await self._halt_for(request)
                case Action.REVISE:
                    await self.asides.acknowledge(Thread.named(self.lane.thread), entry)
        except RedisError:
            self._overheard.remove(request.id)

    async def _meaning(self, request: Request) -> Action | None:
        if self.halt.done() and not self.halt.result().by:
            return None  # Reading this very message may be what keeps crashing.
        author = await self.people.named(request.author)
        known = {"author": author, "channel": self.turn.channel, "approvers": self.turn.approvers}
        return await self.newsroom.overhear(self.lane.thread, request.model_copy(update=known))

    async def _halt_for(self, stop: Request) -> None:
        person = await self.people.named(stop.author)
        if not self.halt.done():
            self.halt.set_result(Halt(by=person))
