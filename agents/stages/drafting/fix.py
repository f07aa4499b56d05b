"""The writer fixes what the checks find, before people see the draft."""

import asyncio
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass

from agents.concurrency import together
from agents.editorial.checks.brief import check_brief
from agents.editorial.checks.keeping import OwnText
from agents.editorial.document import article
from agents.editorial.document.images import with_images_kept
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import Finding
from agents.editorial.notes import dictated
from agents.errors import StepError
from agents.llm.jobs.parts import Excerpt, Part, by_section
from agents.llm.jobs.writer.fix import FIX, FixInput, Problem
from agents.sources.ranking.runs import page_of, paragraphs
from agents.sources.ranking.scoring import best_passages
from agents.stages.checking.audit import audit
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.judging import Afford
from agents.stages.drafting.backing.evidence import cited_passages
from agents.stages.drafting.dossier import Dossier
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Turn

log = logging.getLogger(__name__)

_ABOUT_FACTS = {"claim", "figure", "quote", "citation", "unchecked"}
_NUMBER = re.compile(r"\d(?:[\d,.]*\d)?")
ALTERNATIVES_CHARACTERS = 600
"""How much of what else the sources say on a faulted sentence the writer is shown."""


@dataclass(frozen=True)
class Fixer:
    turn: Turn
    proposal: Proposal
    dossier: Dossier
    evidence: Evidence

    async def fix_until_clean(self, text: str, settled: str, afford: Afford) -> tuple[str, Audit]:
        """The text and its audit, once it is clean, a round fixes nothing, or the rounds run out.

        Sections that `settled` has too are left alone.
        """
        result = await self.audit(text, afford=afford)
        for _ in range(self._rounds):
            problems = await asyncio.to_thread(self._problems, text, result, settled)
            fixed = await self.fix(text, problems)
            if fixed == text:
                break
            after = await self.audit(fixed)
            if _open(after) >= _open(result) or _invents(after, result, text):
                break
            text, result = fixed, after
        return text, result

    async def problems_by_code(self) -> list[Problem]:
        """What code alone finds in the proposal, for a pass that comes before the judge's."""
        text = self.proposal.text
        return self._problems(text, await self.audit(text, by_code_alone=True), "")

    async def fix(self, text: str, problems: list[Problem]) -> str:
        """The text after one round. Faults in sentences are fixed by section, all at once."""
        grain = self.proposal.grain
        parts = dict(enumerate(article.sections(text, grain)))
        problems = [problem for problem in problems if problem.section in parts]
        if not all(problem.sentence for problem in problems):
            return article.edited(text, await self._edits(parts, problems), grain)
        edits = await together(
            self._edits({number: part}, [each for each in problems if each.section == number])
            for number, part in parts.items()
        )
        return article.edited(text, {n: new for some in edits for n, new in some.items()}, grain)

    @property
    def _rounds(self) -> int:
        return 0 if self.proposal.by_people else self.turn.services.settings.copydesk_fix_rounds

    async def audit(
        self, text: str, *, by_code_alone: bool = False, afford: Afford | None = None
    ) -> Audit:
        """How the text stands against its sources, its format and the length that was asked for."""
        language, given = self.turn.language, self.dossier.given
        if (origin := self.proposal.origin) and not origin.checked:
            # The judge is there for what the desk has written, from a source.
            by_code_alone |= not (self.proposal.before and self.evidence.pages)
        ask = None if by_code_alone else self.turn.steps.ask
        result = await audit(
            text,
            self.evidence,
            language=language,
            format=given.format,
            ask=ask,
            afford=afford or self.turn.steps.afford,
        )
        missed = check_brief(text, given.brief.terms.length, language)
        return result.with_findings(await asyncio.to_thread(list, missed))

    def _problems(self, text: str, result: Audit, settled: str) -> list[Problem]:
        numbers = article.section_numbers(text, self.proposal.grain)
        changed = article.changed(text, settled, self.proposal.grain)
        problems: list[Problem] = []
        for finding in result.findings:
            concerned = [numbers[finding.line - 1]] if finding.text else changed
            # Asked last, since it reads all of people's own words.
            if (places := [n for n in concerned if n in changed]) and self._may_fix(finding):
                problems += (self._problem(number, finding) for number in places)
        return problems

    def _may_fix(self, finding: Finding) -> bool:
        """False for what is only shown: people's own words, a figure from memory, and a length
        that later notes have moved away from."""
        own, before = self.proposal.own_words, self.proposal.before
        notes = (*(note.text for note in self.turn.piece.notes), *self.dossier.given.team_drafts)
        if finding.rule == "asked_length":
            return not before or before.terms.length != self.turn.brief.terms.length
        return not (
            (self.proposal.research.from_memory and finding.rule == "figure")
            or any(words in finding.text for words in own if words)
            or any(dictated(finding.text, said) for said in (*own, *notes))
        )

    async def _edits(self, parts: Mapping[int, str], problems: list[Problem]) -> dict[int, str]:
        if not problems:
            return {}
        shown = tuple(Part(section=number, markdown=part) for number, part in parts.items())
        fix_input = await asyncio.to_thread(self._fix_input, shown, problems)
        try:
            edits = (await self.turn.steps.ask(FIX, fix_input)).edits
        except StepError as failure:
            # The editor still gets the draft, with what was found.
            failure.log(log)
            return {}
        concerned, own = {problem.section for problem in problems}, self.proposal.own_words
        theirs = OwnText(self.proposal.text) if self.proposal.origin else None
        allowed = {
            number: new
            for number, new in by_section(edits).items()
            if number in concerned and new.strip()
            if all(words in new for words in own if words in parts[number])
            if not (theirs and theirs.gains_markup(parts[number].rstrip(), new))
        }
        return with_images_kept(parts, allowed, self.turn.state.scope.images)

    def _fix_input(self, sections: tuple[Part, ...], problems: list[Problem]) -> FixInput:
        """The writer is shown what the sections cite, and what bears on each faulted sentence."""
        known, pages = self.evidence.passages, self.dossier.pages
        cited = cited_passages("".join(part.markdown for part in sections), known)
        said = [
            known[it.source_says.id]
            for it in problems
            if it.source_says and it.source_says.id in known
        ]
        others = [
            passage
            for problem in problems
            for passage in best_passages(
                pages, problem.sentence, characters=ALTERNATIVES_CHARACTERS
            )
        ]
        narrow = self.dossier.narrowed([*cited, *others], said)
        dossier = narrow.model_copy(update={"voice_samples": (), "team_drafts": ()})
        return FixInput(dossier=dossier, sections=sections, problems=tuple(problems))

    def _problem(self, section: int, finding: Finding) -> Problem:
        """The finding, with the whole paragraph behind it, since only that can be cited."""
        passage, excerpt = finding.passage, None
        if passage and (page := page_of(self.dossier.pages, passage)):
            every = paragraphs(page)
            excerpt = Excerpt.of(every[every.holding(passage).start])
        return Problem(
            section=section, sentence=finding.text, problem=finding.message, source_says=excerpt
        )


def _invents(after: Audit, before: Audit, text: str) -> bool:
    """Whether a fix of the text has put in a figure or a quotation that no source has."""
    figures = (_NUMBER.findall(it.text) for it in after.findings if it.rule == "figure")
    old, new = (
        {it.message for it in each.findings if it.rule == "quote"} for each in (before, after)
    )
    return bool(new - old or set().union(*figures) - set(_NUMBER.findall(text)))


def _open(result: Audit) -> tuple[int, int]:
    """What is open, as it is weighed: a true piece that is too short beats one that is false."""
    about_facts = sum(finding.rule in _ABOUT_FACTS for finding in result.findings)
    return about_facts + len(result.unchecked), len(result.findings) - about_facts
