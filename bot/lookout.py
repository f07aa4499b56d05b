"""Watches the requests that wait behind a running turn, for one that says stop."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from redis.exceptions import RedisError

from agents.contract import Action, Halt, Request
from agents.newsroom import Newsroom
from bot.background import Background, heed_cancellation
from bot.slack.people import People
from bot.store.lanes import Lane


@dataclass
class Lookout:
    newsroom: Newsroom
    people: People
    lane: Lane
    turn: Request
    halt: asyncio.Future[Halt]
    _overheard: set[str] = field(default_factory=set)
    _on_duty: bool = True

    async def look(self) -> list[Request]:
        """Obeys a click on this turn's Stop, and returns the requests that wait for the flow."""
        _, *behind = await self.lane.entries()
        waiting = [e.request for e in behind if not await self.people.refusal(e.request)]
        for request in waiting:
            if request.action is Action.STOP and request.gate == self.turn.id:
                await self._halt_for(request)
        return waiting

    async def run(self) -> None:
        """Raises LeaseLost as soon as the lane changes hands, which ends the turn."""
        async with Background() as overhearing:
            while self._on_duty:
                heed_cancellation()
                with suppress(RedisError):
                    for request in await self.look():
                        if not request.action and request.id not in self._overheard:
                            self._overheard.add(request.id)
                            overhearing.start(self._overhear(request))
                if self._on_duty:
                    await self.lane.change()

    def stand_down(self) -> None:
        self._on_duty = False
        self.lane.changed.set()

    async def _overhear(self, request: Request) -> None:
        if self.halt.done() or self.turn.action is Action.STOP:
            return
        named = request.model_copy(update={"author": await self.people.named(request.author)})
        try:
            if await self.newsroom.overhear(self.lane.thread, named) is Action.STOP:
                await self._halt_for(request)
        except RedisError:
            self._overheard.remove(request.id)

    async def _halt_for(self, stop: Request) -> None:
        person = await self.people.named(stop.author)
        if not self.halt.done():
            self.halt.set_result(Halt(by=person))
