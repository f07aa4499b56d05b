"""What threads have cost. The count is kept apart from the desk, so that a crash hides nothing."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime
from typing import Protocol

from agents.editorial.model.value import Value


class Usage(Value):
    tokens: int = 0
    searches: int = 0
    models: tuple[str, ...] = ()
    tokens_today: int = 0
    """Of all threads together."""


class Meter(Protocol):
    async def add(
        self, thread: str, *, model: str = "", tokens: int = 0, searches: int = 0
    ) -> None: ...

    async def read(self, thread: str) -> Usage: ...


def today() -> date:
    return datetime.now(UTC).date()


class MemoryMeter:
    """For front ends that keep nothing."""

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
