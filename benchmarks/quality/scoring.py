"""Turns the judgements into figures, and holds those against the targets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple

from benchmarks.quality.jobs.judge import Assessment
from benchmarks.quality.jobs.points import POINT_COUNT, Points
from benchmarks.quality.results import ORDERS, Article, DeskArticle, Judgement, Results

POINTS_PERCENT = 95
PREFERRED_PERCENT = 60
ALLOWED_TIMES = 5
ALLOWED_EXTRA = 30_000


class Pair(NamedTuple):
    copydesk: float
    pasted: float


class Target(NamedTuple):
    name: str
    result: str
    holds: bool


@dataclass(frozen=True)
class Contest:
    """One brief, judged in both orders. A `Pair` of figures is the mean of the two."""

    copydesk: DeskArticle
    pasted: Article
    listed: Points
    judgements: tuple[Judgement, ...]

    @classmethod
    def of(cls, results: Results) -> "Contest | None":
        """The brief's contest, or None if a result is missing."""
        ours, pasted, points = results.copydesk, results.pasted, results.points
        judgements = tuple(filter(None, map(results.judgement, ORDERS)))
        if ours and pasted and points and len(judgements) == len(ORDERS):
            return cls(ours, pasted, points, judgements)
        return None

    @property
    def points(self) -> Pair:
        return self._mean(lambda it: len(set(it.points_made)))

    @property
    def errors(self) -> Pair:
        return self._mean(lambda it: len(it.errors))

    @property
    def minutes(self) -> Pair:
        return self._mean(lambda it: it.editing_minutes)

    @property
    def lead(self) -> int:
        return sum(judgement.lead for judgement in self.judgements)

    @property
    def is_clear_loss(self) -> bool:
        leads = [judgement.lead for judgement in self.judgements]
        return max(leads) < 0 and min(leads) == -2

    @property
    def verdict(self) -> str:
        if self.lead < 0:
            return "clear loss" if self.is_clear_loss else "loss"
        return "preferred" if self.lead else "tie"

    @property
    def allowance(self) -> int:
        return ALLOWED_TIMES * self.pasted.tokens + ALLOWED_EXTRA

    @property
    def is_within_allowance(self) -> bool:
        # A server that reports no usage proves nothing.
        return 0 < self.copydesk.tokens <= self.allowance

    def _mean(self, figure: Callable[[Assessment], int]) -> Pair:
        sides = zip(*(judgement.assessments for judgement in self.judgements), strict=True)
        return Pair(*(mean(map(figure, side)) for side in sides))


def targets(contests: Sequence[Contest], briefs: int) -> list[Target]:
    """The targets over all the briefs. One with no contest makes no points and is not preferred."""
    made, possible = sum(it.points.copydesk for it in contests), POINT_COUNT * briefs
    preferred = sum(it.lead > 0 for it in contests)
    lost = sum(it.is_clear_loss for it in contests)
    within = sum(it.is_within_allowance for it in contests)
    return [
        Target("Every brief is judged", f"{len(contests)} of {briefs}", len(contests) == briefs),
        Target(
            f"At least {POINTS_PERCENT}% of the points",
            f"{made:g} of {possible} ({made / possible:.1%})",
            100 * made >= POINTS_PERCENT * possible,
        ),
        Target(
            f"Preferred on at least {PREFERRED_PERCENT}% of the briefs",
            f"{preferred} of {briefs}",
            100 * preferred >= PREFERRED_PERCENT * briefs,
        ),
        Target("No clear loss", str(lost), not lost),
        Target("Every article within its allowance", f"{within} of {briefs}", within == briefs),
    ]
