"""What threads have cost, and may cost. It is counted outside the state, so no crash hides it."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime
from typing import Protocol

from agents.editorial.model.value import Value
from agents.errors import OverBudget
from agents.settings import FlowSettings

ROUTING_ALLOWANCE = 100_000
"""Tokens past a budget, so that people can still ask for their draft and sign it off."""


class Usage(Value):
    tokens: int = 0
    searches: int = 0
    models: tuple[str, ...] = ()
    tokens_today: int = 0
    """What all threads together have used."""


class Meter(Protocol):
    async def add(
        self, thread: str, *, model: str = "", tokens: int = 0, searches: int = 0
    ) -> None: ...

    async def read(self, thread: str) -> Usage: ...


def check_budget(usage: Usage, settings: FlowSettings, job: str) -> None:
    allowance = ROUTING_ALLOWANCE if job == "route" else 0
    if usage.tokens - allowance >= settings.copydesk_thread_budget:
        raise OverBudget("thread_budget", limit=f"{settings.copydesk_thread_budget:,}")
    if usage.tokens_today - allowance >= settings.copydesk_daily_budget:
        raise OverBudget("daily_budget", limit=f"{settings.copydesk_daily_budget:,}")


def today() -> date:
    return datetime.now(UTC).date()


class MemoryMeter:
    """A meter for front ends that keep nothing."""

    def __init__(self) -> None:
        self._tokens: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._searches: Counter[str] = Counter()
        self._days: Counter[date] = Counter()

    async def add(
        self, thread: str, *, model: str = "", tokens: int = 0, searches: int = 0
    ) -> None:
        if model:
            self._tokens[thread][model] += tokens
        self._searches[thread] += searches
        self._days[today()] += tokens

    async def read(self, thread: str) -> Usage:
        return Usage(
            tokens=self._tokens[thread].total(),
            searches=self._searches[thread],
            models=tuple(sorted(self._tokens[thread])),
            tokens_today=self._days[today()],
        )
