"""The writer fixes what the checks find, before people see the draft."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from agents.concurrency import together
from agents.editorial.document import article
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import dictated
from agents.errors import StepError
from agents.llm.jobs.parts import Excerpt, Part
from agents.llm.jobs.writer.fix import FIX, FixInput, Problem
from agents.llm.jobs.writer.write import WriteInput
from agents.llm.transport import Listener
from agents.stages.drafting.audit import Evidence, audit
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Turn

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fixer:
    turn: Turn
    proposal: Proposal
    given: WriteInput
    evidence: Evidence

    async def fix_until_clean(self, text: str, settled: str) -> tuple[str, Audit]:
        """The text and its audit, once it is clean, a round fixes nothing, or the rounds run out.

        Sections that `settled` has too are left alone.
        """
        result = await self._audit(text)
        for _ in range(self._rounds):
            problems = await asyncio.to_thread(self._problems, text, result, settled)
            fixed = await self.fix(text, problems)
            if fixed == text:
                break
            after = await self._audit(fixed)
            if _open(after) >= _open(result) or _invented(after) - _invented(result):
                break
            text, result = fixed, after
        return text, result

    async def fix(self, text: str, problems: list[Problem]) -> str:
        """The text after one round. Faults in sentences are fixed by section, all at once."""
        parts = dict(enumerate(article.sections(text)))
        problems = [problem for problem in problems if problem.section in parts]
        if not all(problem.sentence for problem in problems):
            return article.edited(text, await self._edits(parts, problems))
        edits = await together(
            self._edits({number: part}, [each for each in problems if each.section == number])
            for number, part in parts.items()
        )
        return article.edited(text, {n: new for some in edits for n, new in some.items()})

    def while_written(self) -> Listener:
        """A listener that checks and fixes each section once the writer is on the next."""
        done = headings = 0

        def hear(so_far: str) -> None:
            nonlocal done, headings
            if (count := so_far.count("\\n## ")) > headings:
                headings, finished = count, _finished_sections(so_far)
                for number, part in list(enumerate(finished))[done:]:
                    self.turn.steps.start_early(self._look_at(number, part))
                done = len(finished)

        return hear

    @property
    def _rounds(self) -> int:
        return 0 if self.proposal.by_people else self.turn.services.settings.copydesk_fix_rounds

    async def _look_at(self, number: int, part: str) -> None:
        language, ask = self.turn.language, self.turn.steps.ask
        result = await audit(part, self.evidence, language=language, ask=ask)
        problems = [_problem(number, each) for each in result.findings if self._may_fix(each)]
        if self._rounds and (edits := await self._edits({number: part}, problems)):
            await audit(edits[number], self.evidence, language=language, ask=ask)

    async def _audit(self, text: str) -> Audit:
        language, format, ask = self.turn.language, self.given.format, self.turn.steps.ask
        return await audit(text, self.evidence, language=language, format=format, ask=ask)

    def _problems(self, text: str, result: Audit, settled: str) -> list[Problem]:
        numbers, changed = article.section_numbers(text), article.changed(text, settled)
        problems: list[Problem] = []
        for finding in result.findings:
            concerned = [numbers[finding.line - 1]] if finding.text else changed
            # Asked last, since it reads all of people's own words.
            if (places := [n for n in concerned if n in changed]) and self._may_fix(finding):
                problems += (_problem(number, finding) for number in places)
        return problems

    def _may_fix(self, finding: Finding) -> bool:
        """False for people's own words, and for a figure with no source: those are only shown."""
        own, notes = self.proposal.own_words, (note.text for note in self.turn.piece.notes)
        return not (
            (self.proposal.research.from_memory and finding.rule == "figure")
            or any(words in finding.text for words in own if words)
            or any(dictated(finding.text, said) for said in (*own, *notes))
        )

    async def _edits(self, parts: Mapping[int, str], problems: list[Problem]) -> dict[int, str]:
        if not problems:
            return {}
        shown = tuple(Part(section=number, markdown=part) for number, part in parts.items())
        fix_input = FixInput(dossier=self.given, sections=shown, problems=tuple(problems))
        try:
            edits = (await self.turn.steps.ask(FIX, fix_input)).edits
        except StepError as failure:
            # The editor still gets the draft, with what was found.
            failure.log(log)
            return {}
        concerned, own = {problem.section for problem in problems}, self.proposal.own_words
        return {
            edit.section: edit.markdown
            for edit in edits
            if edit.section in concerned and edit.markdown.strip()
            if all(words in edit.markdown for words in own if words in parts[edit.section])
        }


def _problem(section: int, finding: Finding) -> Problem:
    excerpt = Excerpt.of(finding.passage) if finding.passage else None
    return Problem(
        section=section, sentence=finding.text, problem=finding.message, source_says=excerpt
    )


def _finished_sections(answer_so_far: str) -> tuple[str, ...]:
    with suppress(ValueError):
        match from_json(answer_so_far, allow_partial="trailing-strings"):
            case {"markdown": str(text)}:
                return article.sections(text.lstrip())[:-1]
    return ()


def _invented(result: Audit) -> set[str]:
    return {each.message for each in result.findings if each.rule in ("figure", "quote")}


def _open(result: Audit) -> int:
    return len(result.findings) + len(result.unchecked)
