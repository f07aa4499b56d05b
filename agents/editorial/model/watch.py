"""A standing request to be told when a signed piece stops being true."""

from agents.editorial.model.evidence import Page
from agents.editorial.model.value import Ref, Value


class Offer(Value):
    """An offer to prepare the correction."""

    gate: str
    claims: tuple[str, ...]
    pages: dict[str, Ref[Page]]
    """The changed sources as they now are, by address."""


class Watch(Value):
    id: str
    """The watch's timers carry this id, so that those of an earlier watch do nothing."""
    days: int
    checks: int = 0
    settled: frozenset[str] = frozenset()
    """A fingerprint for each claim and changed wording that has been judged."""
    misses: dict[str, int] = {}
    """For each source that is gone, how many checks in a row have missed it."""
    offer: Offer | None = None

    def afresh(self) -> "Watch":
        """The watch on a newly signed version, of which nothing has been found or offered."""
        return Watch(id=self.id, days=self.days, checks=self.checks)
