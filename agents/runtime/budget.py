"""What may be spent, and on what terms a model call starts.

Near a budget, calls wait for those under way on every replica, so the total can pass it only by
what one call exceeds its estimate. A dead process's calls stop holding others up 30 seconds after
the model's timeout. A draft that is written ahead is charged to the person whose message came last
before the research.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import uuid4

from agents.editorial.model.value import Value, fingerprint
from agents.errors import OverBudget
from agents.llm.job import Job
from agents.llm.slots import HoldSlot
from agents.llm.transport import JobAttempt
from agents.runtime.meter import Meter, Reservation, Spending
from agents.settings import FlowSettings

ROUTING_ALLOWANCE = 100_000
"""Tokens past a budget for reading messages, so that any wording can still ask for the draft."""
_USUAL_ANSWER = 300
_LOOK_AGAIN_SECONDS = 0.5
_SECONDS_TO_SETTLE = 30


def estimate(job: Job[Any, Any], *given: Value | None) -> int:
    """The tokens that a call is likely to use. It errs low, so that work which fits is let in."""
    return job.tokens_to_read(*given) + _USUAL_ANSWER


class _Budget(NamedTuple):
    name: str
    limit: int
    left: int
    reserved: int


@dataclass(frozen=True)
class Account:
    """One person's spending in one thread, under the thread's, the day's and their own budget."""

    meter: Meter
    settings: FlowSettings
    thread: str
    person: str
    _queue: asyncio.Lock = field(default_factory=asyncio.Lock)
    _settled: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def _digest(self) -> str:
        """A hash of the thread's id, since a reservation can outlast `forget`."""
        return fingerprint(self.thread)

    async def check(self, tokens: int) -> None:
        """Raises OverBudget unless this many tokens are left. It reserves nothing."""
        self._has_room(tokens, await self.meter.standing(self.thread, self.person))

    @asynccontextmanager
    async def paying(
        self, bills: list[tuple[str, int]], attempt: JobAttempt, hold_slot: HoldSlot
    ) -> AsyncIterator[None]:
        """Reserves the most that a request can cost, and afterwards settles it with its `bills`."""
        id_, slot = uuid4().hex, AsyncExitStack()

        async def start() -> bool:
            await slot.enter_async_context(hold_slot())
            if not (reserved := await self._reserve(id_, attempt)):
                await slot.aclose()  # Other threads may have room in their budgets.
            return reserved

        try:
            if not await start():
                async with self._queue:
                    while not await start():
                        # Nothing tells us when another turn or process settles.
                        with suppress(TimeoutError):
                            await asyncio.wait_for(self._settled.wait(), _LOOK_AGAIN_SECONDS)
            yield
        finally:
            async with slot:
                await self._settle(id_, bills)

    async def _settle(self, id_: str, bills: list[tuple[str, int]]) -> None:
        if bills:
            model, tokens = bills.pop()
            await self.meter.add(
                self.thread, model=model, tokens=tokens, person=self.person, settles=id_
            )
        else:
            await self.meter.release(id_)
        self._settled.set()

    async def _reserve(self, id_: str, attempt: JobAttempt) -> bool:
        """Reserves a call's tokens. Returns False if it must wait for the calls under way."""
        job, needed = attempt.job, estimate(attempt.job, attempt.given, attempt.repair)
        until = time.time() + self.settings.copydesk_model_timeout + _SECONDS_TO_SETTLE
        wanted = Reservation(id_, self._digest, self.person, needed + job.most_tokens, until)
        self._settled.clear()
        standing = await self.meter.standing(self.thread, self.person, wanted)
        if self._has_room(needed, standing, ROUTING_ALLOWANCE if job.name == "route" else 0):
            return True
        await self.meter.release(id_)
        return False

    def _has_room(self, tokens: int, standing: Spending, allowance: int = 0) -> bool:
        """Whether the tokens fit beside the reservations. Raises if they would not without them."""
        budgets = self._budgets(standing, allowance)
        for name, limit, left, _ in budgets:
            if tokens > left:
                figures = {"needed": tokens, "left": max(left, 0), "limit": limit}
                raise OverBudget(name, **{key: f"{count:,}" for key, count in figures.items()})
        return all(tokens + each.reserved <= each.left for each in budgets)

    def _budgets(self, standing: Spending, allowance: int) -> list[_Budget]:
        thread, day = self.settings.copydesk_thread_budget, self.settings.copydesk_daily_budget
        share = day * self.settings.copydesk_person_share // 100
        # One person's messages must not use up the rest of a small day, either.
        own_allowance = min(allowance, (day - share) // 4) if share < day else allowance
        held = standing.reserved
        here = sum(each.tokens for each in held if each.thread == self._digest)
        own = sum(each.tokens for each in held if each.person == self.person)
        every = sum(each.tokens for each in held)
        return [
            _Budget("thread_budget", thread, thread + allowance - standing.thread, here),
            _Budget("daily_budget", day, day + allowance - standing.day, every),
            _Budget("person_budget", share, share + own_allowance - standing.person, own),
        ]
