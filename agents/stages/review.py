"""Before people see a draft it is checked, mended where the checks found fault, and reviewed."""

import logging
from dataclasses import dataclass
from urllib.parse import urlsplit

from agents.editorial import article
from agents.editorial.draft import WISHES_KEPT, Audit, Draft, Opinion, Point, Review
from agents.editorial.evidence import Page
from agents.editorial.markdown import MARKER
from agents.editorial.notes import dictated
from agents.editorial.research import Research
from agents.errors import StepError
from agents.llm.jobs import (
    FIX,
    REVIEW,
    Dossier,
    Excerpt,
    Part,
    Problem,
    Queries,
    Submission,
    TopicFacts,
)
from agents.stages.audit import Evidence, audit
from agents.stages.lookup import evidence_of, with_links
from agents.stages.nodes import stage
from agents.stages.turn import Turn
from agents.together import both, together

log = logging.getLogger(__name__)


MATERIAL_CHARACTERS = 100_000


@dataclass(frozen=True)
class Proposal:
    """A text that may become the next version."""

    text: str
    research: Research
    before: Draft | None = None
    own_words: tuple[str, ...] = ()
    by_people: bool = False
    """People wrote every change in it, so it is reviewed but not mended."""


async def dossier_for(turn: Turn, research: Research, before: Draft | None) -> Dossier:
    earlier = before.wishes if before else tuple(note.text for note in research.notes)
    format_, given = await turn.format(), turn.desk.scope.given.values()
    material = [] if format_.research else [await turn.shelf.get(Page, place) for place in given]
    return Dossier(
        format=format_,
        brief=research.brief,
        research=TopicFacts.of(research),
        material=tuple(page.text[: MATERIAL_CHARACTERS // len(material)] for page in material),
        wishes=(*earlier, *(note.text for note in turn.desk.notes))[-WISHES_KEPT:],
    )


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
    """Sections that are the same as in the draft before are neither mended nor reviewed again."""
    text, research, before = proposal.text, proposal.research, proposal.before
    settled, dossier = before.text if before else "", await dossier_for(turn, research, before)
    evidence = await evidence_of(turn, research)
    evidence, links = await with_links(turn, text, evidence, before, proposal.own_words)
    desk = _Reviewing(turn, proposal, dossier, evidence)
    if dossier.format.apply_review and not before:
        text = await desk.act_on_comments(text)

    async def mend_and_review_again() -> tuple[str, Audit, tuple[_Comments, list[Opinion]]]:
        mended, result = await desk.mend(text, settled)
        return mended, result, await both(desk.comment(mended, since=text), desk.consult(mended))

    # The reviewer reads while the checks run, and afterwards only what they changed.
    first, (final, result, (second, opinions)) = await both(
        desk.comment(text, since=settled), mend_and_review_again()
    )
    earlier = _Comments.on(before.text, before.review) if before else _Comments((), {})
    points = earlier.points | first.points | second.points
    kept = (
        Point(section=number, fix=fix)
        for number, part in enumerate(article.sections(final))
        for fix in points.get(part.strip(), ())
    )
    return Draft(
        number=turn.desk.version + 1,
        made_at=turn.request.sent_at,
        text=final,
        audit=result,
        review=Review(works=first.works or earlier.works, points=tuple(kept)),
        opinions=tuple(opinions),
        research=await turn.shelf.put(research) if research.findings else None,
        own_words=tuple(dict.fromkeys(w for w in proposal.own_words if w and w in final)),
        links=links,
        wishes=before.wishes if before else tuple(note.text for note in research.notes),
    )


@dataclass(frozen=True)
class _Reviewing:
    turn: Turn
    proposal: Proposal
    dossier: Dossier
    evidence: Evidence

    async def comment(self, text: str, *, since: str) -> _Comments:
        if not (numbers := article.changed(text, since)):
            return _Comments((), {})
        return _Comments.on(text, await self._ask_reviewer(text, numbers), numbers)

    async def consult(self, text: str) -> list[Opinion]:
        """Other people's agents. One that gives no answer is named, and the review goes on."""
        models, words = self.turn.services.models, MARKER.sub("", text)

        async def ask(address: str) -> Opinion:
            try:
                return await self.turn.steps.once(
                    Opinion, ("opinion", address, words), lambda: models.opinion(address, words)
                )
            except StepError as failure:
                failure.log(log)
                return Opinion(reviewer=urlsplit(address).hostname or "", failure=failure.reason)

        return await together(map(ask, models.outside_reviewers))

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
        rounds = self.turn.services.settings.copydesk_fix_rounds
        for _ in range(0 if self.proposal.by_people else rounds):
            mended = await self._fix(text, self._problems(text, result, settled))
            if mended == text:
                break
            after = await self._audit(mended)
            if _open(after) >= _open(result) or _invented(after) - _invented(result):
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
            if not (self.proposal.research.from_memory and finding.rule == "figure")
            if not self._is_peoples(finding.text)
            for number in ([numbers[finding.line - 1]] if finding.text else changed)
            if number in changed
        ]

    def _is_peoples(self, sentence: str) -> bool:
        own = self.proposal.own_words
        said = (*own, *(note.text for note in self.turn.desk.notes))
        return any(words in sentence for words in own if words) or any(
            dictated(sentence, it) for it in said
        )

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
        parts, own = article.sections(text), self.proposal.own_words
        allowed = {
            edit.section: edit.markdown
            for edit in edits
            if edit.section in concerned.intersection(range(len(parts))) and edit.markdown.strip()
            if all(words in edit.markdown for words in own if words in parts[edit.section])
        }
        return article.edited(text, allowed)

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


def _invented(result: Audit) -> set[str]:
    return {each.message for each in result.findings if each.rule in ("figure", "quote")}


def _open(result: Audit) -> int:
    return len(result.findings) + len(result.unchecked)
