"""Before people see a draft it is checked, fixed where the checks found fault, and reviewed."""

import logging
from dataclasses import dataclass
from urllib.parse import urlsplit

from agents.concurrency import both, together
from agents.editorial.document import article
from agents.editorial.document.markdown import MARKER
from agents.editorial.model.audit import Audit
from agents.editorial.model.draft import Draft, Opinion, Point, Review
from agents.errors import StepError
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.review import REVIEW, ReviewInput
from agents.llm.jobs.writer.fix import Problem
from agents.llm.jobs.writer.write import WriteInput
from agents.runtime.nodes import stage
from agents.stages.drafting.evidence import evidence_of, with_links
from agents.stages.drafting.fix import Fixer
from agents.stages.drafting.proposal import Proposal, write_input
from agents.stages.turn import Turn

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Comments:
    """A reviewer's points by the text of their section, so that they hold while it is unchanged."""

    works: tuple[str, ...]
    points: dict[str, list[str]]

    @classmethod
    def on(cls, text: str, review: Review, numbers: list[int] | None = None) -> "_Comments":
        parts = [part.strip() for part in article.sections(text)]
        numbers = numbers or list(range(len(parts)))
        points: dict[str, list[str]] = {parts[number]: [] for number in numbers}
        for point in review.points:
            number = point.section if 0 <= point.section < len(parts) else numbers[0]
            points.get(parts[number], []).append(point.fix)
        return cls(review.works, points)


@stage
async def review(turn: Turn, proposal: Proposal) -> Draft:
    """The proposal as a draft. Sections that have not changed are not fixed or reviewed again."""
    text, research, before = proposal.text, proposal.research, proposal.before
    settled, given = before.text if before else "", await write_input(turn, research, before)
    evidence = await evidence_of(turn, research)
    evidence, links = await with_links(turn, text, evidence, before, proposal.own_words)
    reviewer, fixer = _Reviewer(turn, given), Fixer(turn, proposal, given, evidence)
    if given.format.apply_review and not before:
        text = await fixer.fix(text, await reviewer.problems(text))

    async def fix_and_review_again() -> tuple[str, Audit, _Comments, list[Opinion]]:
        fixed, result = await fixer.fix_until_clean(text, settled)
        said = await both(reviewer.comment(fixed, since=text), reviewer.consult(fixed))
        return fixed, result, *said

    # The reviewer reads while the checks run, and afterwards only what they changed.
    first, (final, result, second, opinions) = await both(
        reviewer.comment(text, since=settled), fix_and_review_again()
    )
    earlier = _Comments.on(before.text, before.review) if before else _Comments((), {})
    points = earlier.points | first.points | second.points
    kept = (
        Point(section=number, fix=fix)
        for number, part in enumerate(article.sections(final))
        for fix in points.get(part.strip(), ())
    )
    return Draft(
        number=turn.piece.version + 1,
        made_at=turn.request.sent_at,
        text=final,
        audit=result,
        review=Review(works=first.works or earlier.works, points=tuple(kept)),
        opinions=tuple(opinions),
        research=await turn.artifacts.put(research) if research.findings else None,
        own_words=tuple(dict.fromkeys(w for w in proposal.own_words if w and w in final)),
        links=links,
        wishes=before.wishes if before else tuple(note.text for note in research.notes),
    )


@dataclass(frozen=True)
class _Reviewer:
    turn: Turn
    given: WriteInput

    async def comment(self, text: str, *, since: str) -> _Comments:
        if not (numbers := article.changed(text, since)):
            return _Comments((), {})
        # Two readers of the whole draft, each commenting on half, take half as long to answer.
        middle = len(numbers) // 2
        shares = [numbers[:middle], numbers[middle:]] if middle > 1 else [numbers]
        reviews = await together(self._ask_reviewer(text, share) for share in shares)
        works = dict.fromkeys(line for each in reviews for line in each.works)
        points: dict[str, list[str]] = {}
        for each, share in zip(reviews, shares, strict=True):
            points |= _Comments.on(text, each, share).points
        return _Comments(tuple(works), points)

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

    async def problems(self, text: str) -> list[Problem]:
        comments = await self._ask_reviewer(text, article.changed(text, ""))
        return [
            Problem(section=point.section, sentence="", problem=point.fix, source_says=None)
            for point in comments.points
        ]

    async def _ask_reviewer(self, text: str, numbers: list[int]) -> Review:
        submission = ReviewInput(
            format=self.given.format,
            subject=self.given.brief.subject,
            wishes=self.given.wishes,
            sections=Part.all_of(text),
            under_review=tuple(numbers),
        )
        return await self.turn.steps.ask(REVIEW, submission)
