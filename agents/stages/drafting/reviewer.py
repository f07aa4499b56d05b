"""What the reviewer, and any outside reviewers, say of a text."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from urllib.parse import urlsplit

from agents.concurrency import together
from agents.editorial.diff import mostly_changed
from agents.editorial.document import article
from agents.editorial.document.parser import MARKER
from agents.editorial.model.details import Details
from agents.editorial.model.draft import Draft, Opinion, Point, Review
from agents.errors import StepError
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.review import REVIEW, ProposedDetails, ReviewInput
from agents.llm.jobs.writer.write import WriteInput
from agents.sources.ranking.words import indexed, meaningful_words
from agents.stages.drafting.abridging import abridged
from agents.stages.turn import Turn
from agents.stages.versioning.showing import last_shown

log = logging.getLogger(__name__)

PASSED_OVER_KEPT = 12
SAME_POINT = 0.8
"""How alike two points' wordings are if they are one point."""


@dataclass(frozen=True)
class Comments:
    """A reviewer's points by the text of their section, so that they hold while it is unchanged."""

    works: tuple[str, ...] = ()
    points: dict[str, list[str]] = field(default_factory=dict)
    misses: tuple[str, ...] | None = None
    """None if the reviewer was not asked."""
    for_the_site: ProposedDetails | None = None

    @classmethod
    def on(cls, text: str, review: Review, numbers: Sequence[int] = ()) -> "Comments":
        parts = [part.strip() for part in article.sections(text)]
        numbers = numbers or range(len(parts))
        points: dict[str, list[str]] = {parts[number]: [] for number in numbers}
        for point in review.points:
            number = point.section if 0 <= point.section < len(parts) else numbers[0]
            points.get(parts[number], []).append(point.fix)
        return cls(review.works, points, review.misses)

    def __or__(self, later: "Comments") -> "Comments":
        misses = self.misses if later.misses is None else later.misses
        proposed = later.for_the_site or self.for_the_site
        return Comments(later.works or self.works, self.points | later.points, misses, proposed)

    def moved(self, text: str, fixed: str) -> "Comments":
        """The comments, which also hold for those sections that a fix has only touched."""
        old, new = ([part.strip() for part in article.sections(it)] for it in (text, fixed))
        pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
        moved = {
            after: _not_about_what_went(self.points.get(before, []), before, after)
            for before, after in pairs
            if before != after and not mostly_changed(before, after)
        }
        return replace(self, points=self.points | moved)

    def lacking(self, text: str) -> list[int]:
        """The sections of the text that the reviewer has not read."""
        return [
            n for n, part in enumerate(article.sections(text)) if part.strip() not in self.points
        ]

    def of(self, text: str, passed_over: Sequence[str]) -> Review:
        points = (
            Point(section=number, fix=fix)
            for number, part in enumerate(article.sections(text))
            for fix in self.points.get(part.strip(), ())
            if not get_close_matches(fix, passed_over, 1, SAME_POINT)
        )
        return Review(works=self.works, points=tuple(points), misses=self.misses or ())


def _not_about_what_went(points: Sequence[str], before: str, after: str) -> list[str]:
    """The points that use no word which a fix has taken out of their section."""
    gone = set(indexed(before).split()) - set(indexed(after).split())
    return [point for point in points if gone.isdisjoint(meaningful_words(point))]


def points_passed_over(turn: Turn, before: Draft | None, asked: Sequence[str]) -> tuple[str, ...]:
    """The points that people have seen and let go, by asking for something else."""
    if not before:
        return ()
    let_go = last_shown(turn) >= before.number and not asked
    new = (point.fix for point in before.review.points if let_go)
    return tuple(dict.fromkeys((*before.passed_over, *new)))[-PASSED_OVER_KEPT:]


@dataclass(frozen=True)
class Reviewer:
    turn: Turn
    given: WriteInput
    points_asked: tuple[str, ...]
    passed_over: tuple[str, ...]
    before: Draft | None = None

    async def comment(self, text: str, numbers: Sequence[int]) -> Comments:
        """The reviewer's points on these sections, and how the whole misses its brief."""
        if not numbers:
            return Comments()
        given = self.submission(text, numbers)
        said = await self.turn.steps.ask(REVIEW, given)
        # An outline cannot show what the whole lacks.
        misses = None if given.outline_of_the_rest else said.misses
        comments = Comments.on(text, said, numbers)
        return replace(comments, misses=misses, for_the_site=said.for_the_site)

    def submission(self, text: str, numbers: Sequence[int]) -> ReviewInput:
        sections, outline = Part.all_of(text), dict[int, str]()
        if self._still_meets_its_brief(sections):
            sections, outline = abridged(sections, numbers)
        return ReviewInput(
            format=self.given.format,
            subject=self.given.brief.subject or self.given.brief.title,
            terms=self.given.brief.terms,
            wishes=self.given.wishes,
            sections=sections,
            outline_of_the_rest=outline,
            under_review=tuple(numbers),
            asked_of_the_writer=self.points_asked,
            passed_over=self.passed_over,
            details=self.before.details if self.before else Details(),
        )

    def _still_meets_its_brief(self, sections: Sequence[Part]) -> bool:
        """Whether the last review found no miss, on the same terms, and no section has gone."""
        if not (before := self.before) or before.review.misses or not before.review.works:
            return False
        is_cut = len(sections) < len(article.sections(before.text))
        return before.terms == self.given.brief.terms and not is_cut

    async def consult(self, text: str) -> list[Opinion]:
        """The outside reviewers' opinions. One that fails is named, and the review goes on."""
        models, words = self.turn.services.models, MARKER.sub("", text)
        # A draft that nobody has asked for yet is not sent to others.
        reviewers = () if self.turn.steps.caller.patient else models.outside_reviewers

        async def ask(address: str) -> Opinion:
            try:
                return await self.turn.steps.once(
                    Opinion, ("opinion", address, words), lambda: models.opinion(address, words)
                )
            except StepError as failure:
                failure.log(log)
                return Opinion(reviewer=urlsplit(address).hostname or "", failure=failure.reason)

        return await together(map(ask, reviewers))
