"""One call to the judge: the claims, what is shown with them, and the answer to each."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from agents.concurrency import together
from agents.editorial.figures.claims import claimed_figures
from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Sentence
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Value
from agents.errors import StepError
from agents.llm.job import Ask, Job
from agents.llm.jobs.parts import SourceRun
from agents.llm.jobs.reviewer.judge import JUDGE, JudgeInput, NumberedClaim, Statement, Verdict
from agents.sources.ranking.runs import Run
from agents.stages.checking.answers import DOUBTS, Answer
from agents.stages.checking.evidence import Evidence

log = logging.getLogger(__name__)

Calls = Sequence[tuple[Job[Any, Any], Value]]
Afford = Callable[[Calls], Awaitable[None]]
"""Raises if the calls do not fit the budgets."""


class Claim(NamedTuple):
    position: int
    """Its place among the text's sentences and pieces of code."""
    sentence: Sentence
    follows: str
    """What the judge is shown of the text before it, if that is not among the claims."""


@dataclass(frozen=True)
class Case:
    claims: Sequence[Claim]
    pointers: Mapping[int, Sequence[Passage]]
    """Where to look first, by a claim's position."""
    runs: Sequence[Run]
    said: Sequence[Note]
    evidence: Evidence

    @cached_property
    def shown(self) -> dict[str, Passage]:
        return {passage.id: passage for run in self.runs for passage in run}

    @cached_property
    def given(self) -> JudgeInput:
        return JudgeInput(
            sources=SourceRun.all_of(self.runs),
            said=tuple(dict.fromkeys(map(Statement.of, self.said))),
            by_author=bool(self.evidence.author),
            claims=tuple(map(self._numbered, range(len(self.claims)))),
        )

    async def answers(self, ask: Ask) -> dict[int, Answer]:
        """An answer for each claim, by its position. A call that fails leaves them unchecked."""
        verdicts: dict[int, Verdict] = {}
        try:
            given = (await ask(JUDGE, self.given)).verdicts
            # Of two verdicts on one claim, the less favourable stands.
            verdicts = {it.claim: it for it in sorted(given, key=lambda it: it.verdict in DOUBTS)}
        except StepError as failure:
            failure.log(log)
        return {
            claim.position: self._answer(number, verdicts.get(number))
            for number, claim in enumerate(self.claims)
        }

    def _numbered(self, number: int) -> NumberedClaim:
        position, sentence, follows = self.claims[number]
        in_a_row = number > 0 and self.claims[number - 1].position == position - 1
        return NumberedClaim(
            number=number,
            text=sentence.text,
            passages=tuple(dict.fromkeys(passage.id for passage in self.pointers[position])),
            cited=sentence.cites_itself,
            kind=sentence.kind,
            follows="" if in_a_row else follows,
            has_figure=not sentence.code
            and any(
                it.needs_citation and not it.may_illustrate for it in claimed_figures(sentence)
            ),
        )

    def _answer(self, number: int, verdict: Verdict | None) -> Answer:
        position, sentence, _ = self.claims[number]
        first = next(iter(self.pointers[position]), None) if sentence.cites else None
        if not verdict or not verdict.counts(self.given.claims[number], self.given):
            return Answer("unchecked", first)
        if verdict.verdict == "own":
            meant = (note for note in self.said if Statement.of(note).id == verdict.passage)
            return Answer("own", statement=next(meant, None))
        word, passage = str(verdict.verdict), self.shown.get(verdict.passage)
        if word == "contradicted" and not passage:
            word = "not"
        if word == "supported" and passage and sentence.cites_itself:
            cited = {page.source for page in self.evidence.sources_of(sentence)}
            word = word if passage.source in cited else "elsewhere"
        return Answer(word, passage or first, verdict.gap, workings=verdict.workings)


async def hear(cases: Sequence[Case], ask: Ask, afford: Afford | None) -> list[dict[int, Answer]]:
    """Each case's answers. None is asked unless all of them fit."""
    if afford:
        await afford([(JUDGE, case.given) for case in cases])
    return await together(case.answers(ask) for case in cases)
