"""The writer mends what the checks find, before people see the draft."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from agents.concurrency import together
from agents.editorial.document import article
from agents.editorial.model.draft import Audit
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import dictated
from agents.errors import StepError
from agents.llm.jobs import FIX, Excerpt, FixInput, Part, Problem, WriteInput
from agents.llm.transport import Listener
from agents.stages.drafting.audit import Evidence, audit
from agents.stages.proposal import Proposal
from agents.stages.turn import Turn

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mender:
    turn: Turn
    proposal: Proposal
    dossier: WriteInput
    evidence: Evidence

    async def mend(self, text: str, settled: str) -> tuple[str, Audit]:
        """Ends when the text is clean, when a round fixes nothing, or when the rounds run out."""
        result = await self._audit(text)
        for _ in range(self._rounds):
            problems = await asyncio.to_thread(self._problems, text, result, settled)
            mended = await self.fix(text, problems)
            if mended == text:
                break
            after = await self._audit(mended)
            if _open(after) >= _open(result) or _invented(after) - _invented(result):
                break
            text, result = mended, after
        return text, result

    async def fix(self, text: str, problems: list[Problem]) -> str:
        """Faults in sentences are mended section by section, all at once."""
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
        """Takes each section's first steps as soon as the writer has moved on to the next."""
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
        language, ask = self.turn.desk.language, self.turn.ask
        result = await audit(part, self.evidence, language=language, ask=ask)
        problems = [_problem(number, each) for each in result.findings if self._mendable(each)]
        if self._rounds and (edits := await self._edits({number: part}, problems)):
            await audit(edits[number], self.evidence, language=language, ask=ask)

    async def _audit(self, text: str) -> Audit:
        language, format = self.turn.desk.language, self.dossier.format
        return await audit(text, self.evidence, language=language, format=format, ask=self.turn.ask)

    def _problems(self, text: str, result: Audit, settled: str) -> list[Problem]:
        numbers, changed = article.section_numbers(text), article.changed(text, settled)
        problems: list[Problem] = []
        for finding in result.findings:
            concerned = [numbers[finding.line - 1]] if finding.text else changed
            # Asked last, since it reads all of people's own words.
            if (places := [n for n in concerned if n in changed]) and self._mendable(finding):
                problems += (_problem(number, finding) for number in places)
        return problems

    def _mendable(self, finding: Finding) -> bool:
        """People's own words, and a figure that has no source to go by, are only pointed out."""
        own, notes = self.proposal.own_words, (note.text for note in self.turn.desk.notes)
        return not (
            (self.proposal.research.from_memory and finding.rule == "figure")
            or any(words in finding.text for words in own if words)
            or any(dictated(finding.text, said) for said in (*own, *notes))
        )

    async def _edits(self, parts: Mapping[int, str], problems: list[Problem]) -> dict[int, str]:
        if not problems:
            return {}
        shown = tuple(Part(section=number, markdown=part) for number, part in parts.items())
        queries = FixInput(dossier=self.dossier, sections=shown, problems=tuple(problems))
        try:
            edits = (await self.turn.ask(FIX, queries)).edits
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
