"""Before people see a draft it is checked, mended where the checks found fault, and reviewed."""

import logging
from dataclasses import dataclass

from agents.editorial import article
from agents.editorial.draft import Audit, Draft, Point, Review
from agents.editorial.evidence import Page
from agents.editorial.research import Research
from agents.errors import StepError
from agents.llm.jobs import FIX, REVIEW, Dossier, Excerpt, Part, Problem, Queries, Submission
from agents.stages.audit import Evidence, audit
from agents.stages.nodes import stage
from agents.stages.turn import Turn
from agents.together import both, together

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reviewed:
    text: str
    audit: Audit
    review: Review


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
async def review(
    turn: Turn, text: str, research: Research, dossier: Dossier, before: Draft | None
) -> Reviewed:
    """Sections that are the same as in the draft `before` are neither mended nor reviewed again."""
    settled = before.text if before else ""
    desk = _Reviewing(turn, research, dossier, await _evidence(turn, research))
    if dossier.format.apply_review and not before:
        text = await desk.act_on_comments(text)

    async def mend_and_review_again() -> tuple[str, Audit, _Comments]:
        mended, result = await desk.mend(text, settled)
        return mended, result, await desk.comment(mended, since=text)

    # The reviewer reads while the checks run, and afterwards only what they changed.
    first, (final, result, second) = await both(
        desk.comment(text, since=settled), mend_and_review_again()
    )
    earlier = _Comments.on(before.text, before.review) if before else _Comments((), {})
    points = earlier.points | first.points | second.points
    kept = (
        Point(section=number, fix=fix)
        for number, part in enumerate(article.sections(final))
        for fix in points.get(part.strip(), ())
    )
    return Reviewed(final, result, Review(works=first.works or earlier.works, points=tuple(kept)))


@dataclass(frozen=True)
class _Reviewing:
    turn: Turn
    research: Research
    dossier: Dossier
    evidence: Evidence

    async def comment(self, text: str, *, since: str) -> _Comments:
        if not (numbers := article.changed(text, since)):
            return _Comments((), {})
        return _Comments.on(text, await self._ask_reviewer(text, numbers), numbers)

    async def act_on_comments(self, text: str) -> str:
        comments = await self._ask_reviewer(text, article.changed(text, ""))
        problems = [
            Problem(section=point.section, sentence="", problem=point.fix, source_says=None)
            for point in comments.points
        ]
        return await self._fix(text, problems)

    async def mend(self, text: str, settled: str) -> tuple[str, Audit]:
        """Ends when the text is clean, when a round fixes nothing, or when the rounds run out."""
        result = await self._audit(text)
        for _ in range(self.turn.services.settings.copydesk_fix_rounds):
            mended = await self._fix(text, self._problems(text, result, settled))
            if mended == text:
                break
            after = await self._audit(mended)
            if _open(after) >= _open(result):
                break
            text, result = mended, after
        return text, result

    def _problems(self, text: str, result: Audit, settled: str) -> list[Problem]:
        numbers, changed = article.section_numbers(text), article.changed(text, settled)
        return [
            Problem(
                section=number,
                sentence=finding.text,
                problem=finding.message,
                source_says=Excerpt.of(finding.passage) if finding.passage else None,
            )
            for finding in result.findings
            # With no sources, a figure can only be pointed out.
            if not (self.research.from_memory and finding.rule == "figure")
            for number in ([numbers[finding.line - 1]] if finding.text else changed)
            if number in changed
        ]

    async def _fix(self, text: str, problems: list[Problem]) -> str:
        if not problems:
            return text
        queries = Queries(
            dossier=self.dossier, sections=Part.all_of(text), problems=tuple(problems)
        )
        try:
            edits = (await self.turn.ask(FIX, queries)).edits
        except StepError as failure:
            # The editor still gets the draft, with what was found.
            failure.log(log)
            return text
        concerned = {problem.section for problem in problems}
        mended = article.edited(
            text, {edit.section: edit.markdown for edit in edits if edit.section in concerned}
        )
        return mended if mended.strip() else text

    async def _audit(self, text: str) -> Audit:
        language, format = self.turn.desk.language, self.dossier.format
        return await audit(text, self.evidence, language=language, format=format, ask=self.turn.ask)

    async def _ask_reviewer(self, text: str, numbers: list[int]) -> Review:
        submission = Submission(
            format=self.dossier.format,
            subject=self.dossier.brief.subject,
            wishes=self.dossier.wishes,
            sections=Part.all_of(text),
            under_review=tuple(numbers),
        )
        return await self.turn.ask(REVIEW, submission)


def _open(result: Audit) -> int:
    return len(result.findings) + len(result.unchecked)


async def _evidence(turn: Turn, research: Research) -> Evidence:
    places = {id_: place for found in research.findings for id_, place in found.pages.items()}
    unique = list(set(places.values()))
    loaded = await together(turn.shelf.get(Page, place) for place in unique)
    pages = dict(zip(unique, loaded, strict=True))
    return Evidence(
        {id_: pages[place] for id_, place in places.items()}, passages=research.passages
    )
