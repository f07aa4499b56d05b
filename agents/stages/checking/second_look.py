"""Before claims are flagged, the judge reads their whole sources and all that the team has said."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from agents.editorial.model.evidence import Page, Passage
from agents.llm.job import Ask
from agents.sources.ranking.runs import Run, bytes_in, in_parts, paragraphs
from agents.stages.checking.answers import DOUBTS, Answer
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.judging import Afford, Case, Claim, hear

# Past this, the verdicts may not fit in one answer.
MOST_CLAIMS = 80

_PREFERRED = ("supported", "own", "example", *DOUBTS, "no_claim", "unchecked")
"""Of a claim's answers from several parts, the earliest here stands."""


class _Doubt(NamedTuple):
    claim: Claim
    first: Answer
    pointers: Sequence[Passage]
    pages: Sequence[Page]
    """Its whole sources. Empty if the first look showed them, and only statements are left."""


async def second_look(
    cases: Sequence[Case],
    doubted: Mapping[int, Answer],
    evidence: Evidence,
    ask: Ask,
    afford: Afford | None,
) -> dict[int, Answer]:
    """New answers, by position, for those `doubted` claims that the first `cases` left open."""
    doubts = await asyncio.to_thread(lambda: list(_doubts(cases, doubted, evidence)))
    again = await asyncio.to_thread(lambda: list(_cases(doubts, evidence)))
    heard, results = await hear(again, ask, afford), {}
    for doubt in doubts:
        position = doubt.claim.position
        answers = [part[position] for part in heard if position in part]
        is_final = all(answer.word != "unchecked" for answer in answers)
        results[position] = replace(_settled(doubt, answers), is_final=is_final)
    return results


def _doubts(
    cases: Sequence[Case], doubted: Mapping[int, Answer], evidence: Evidence
) -> Iterator[_Doubt]:
    for case in cases:
        shown = set(case.shown.values())
        for claim in (claim for claim in case.claims if claim.position in doubted):
            pages = evidence.sources_of(claim.sentence)
            if all(shown.issuperset(paragraphs(page)) for page in pages):
                pages = []
            unheard = len(case.said) < len(evidence.said) and not claim.sentence.cites_itself
            if pages or unheard:
                yield _Doubt(claim, doubted[claim.position], case.pointers[claim.position], pages)


def _cases(doubts: Sequence[_Doubt], evidence: Evidence) -> Iterator[Case]:
    said_size = sum(bytes_in(note.text) for note in evidence.said)
    room = max(evidence.room - said_size, evidence.room // 2)
    for start in range(0, len(doubts), MOST_CLAIMS):
        some = doubts[start : start + MOST_CLAIMS]
        pages = dict.fromkeys(page for doubt in some for page in doubt.pages)
        for number, part in enumerate(in_parts(map(paragraphs, pages), room) or [[]]):
            pointers = {it.claim.position: _pointers(it, part) for it in some}
            claims = [
                it.claim for it in some if (pointers[it.claim.position] if it.pages else not number)
            ]
            pointers |= {it.position: [] for it in claims if not it.sentence.cites}
            may_be_own = any(not claim.sentence.cites_itself for claim in claims)
            yield Case(claims, pointers, part, evidence.said if may_be_own else (), evidence)


def _pointers(doubt: _Doubt, part: Sequence[Run]) -> list[Passage]:
    """At least one passage of each of the claim's sources in this part, to tell them by."""
    sources = {page.source for page in doubt.pages}
    return [
        passage
        for run in part
        if run[0].source in sources
        for passage in [it for it in doubt.pointers if it in run] or run[:1]
    ]


def _settled(doubt: _Doubt, answers: Sequence[Answer]) -> Answer:
    best = min(answers, key=lambda answer: _PREFERRED.index(answer.word), default=doubt.first)
    if not doubt.pages:
        return best if best.word == "own" else doubt.first
    if best.word in ("partly", "not", "unchecked") and any(
        it.word == "unchecked" for it in answers
    ):
        # The support may be in the part that went unread.
        return Answer("unchecked", doubt.first.passage)
    return best
