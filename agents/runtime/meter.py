"""What has been spent and reserved. It is counted outside the state, so no crash hides it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple, Protocol

from agents.editorial.model.value import Value


class Usage(Value):
    tokens: int = 0
    searches: int = 0
    models: tuple[str, ...] = ()
    tokens_today: int = 0
    """What all threads together have used."""


class Reservation(NamedTuple):
    """Tokens set aside for a call that is under way."""

    id: str
    thread: str
    person: str
    tokens: int
    until: float
    """The Unix time at which it lapses, if its process has died."""


class Spending(NamedTuple):
    """The tokens spent in a thread, and today by the workspace and by one person."""

    thread: int
    day: int
    person: int
    reserved: Sequence[Reservation]


class Meter(Protocol):
    async def add(
        self,
        thread: str,
        *,
        model: str = "",
        tokens: int = 0,
        searches: int = 0,
        person: str = "",
        settles: str = "",
    ) -> None:
        """Counts a cost and, in the same step, ends the reservation whose id is `settles`."""

    async def standing(self, thread: str, person: str, new: Reservation | None = None) -> Spending:
        """The spending just before `new` is reserved. Both happen in one atomic step."""

    async def release(self, reservation: str) -> None: ...

    async def read(self, thread: str) -> Usage: ...


def today() -> date:
    return datetime.now(UTC).date()


class MemoryMeter:
    """A meter for front ends that keep nothing."""

    def __init__(self) -> None:
        self._tokens: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._searches: Counter[str] = Counter()
        self._days: defaultdict[date, Counter[str]] = defaultdict(Counter)
        self._reserved: dict[str, Reservation] = {}

    async def add(
        self,
        thread: str,
        *,
        model: str = "",
        tokens: int = 0,
        searches: int = 0,
        person: str = "",
        settles: str = "",
    ) -> None:
        if model:
            self._tokens[thread][model] += tokens
        self._searches[thread] += searches
        self._days[today()][person] += tokens
        await self.release(settles)

    async def standing(self, thread: str, person: str, new: Reservation | None = None) -> Spending:
        day, earlier = self._days[today()], list(self._reserved.values())
        if new:
            self._reserved[new.id] = new
        return Spending(self._tokens[thread].total(), day.total(), day[person], earlier)

    async def release(self, reservation: str) -> None:
        self._reserved.pop(reservation, None)

    async def read(self, thread: str) -> Usage:
        return Usage(
            tokens=self._tokens[thread].total(),
            searches=self._searches[thread],
            models=tuple(sorted(self._tokens[thread])),
            tokens_today=self._days[today()].total(),
        )
