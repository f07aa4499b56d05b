"""A very long draft as a model is shown it: the sections concerned, and an outline of the rest."""

import asyncio
from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate

from agents.editorial.document import article
from agents.editorial.model.evidence import Page, Source
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.locate import LocateInput
from agents.llm.jobs.router.skim import SKIM, SkimInput
from agents.sources.ranking.runs import bytes_in
from agents.sources.ranking.scoring import best_spans
from agents.stages.turn import Turn

LONG_PIECE = 32_000
"""In bytes, some 5,000 words. A shorter draft is always read whole."""
LONGEST_GROUP = 4000
"""In bytes. Past this, paragraphs under one heading get another line in the outline."""
OPENING_TO_SKIM, OPENING_IN_OUTLINE = 160, 60
MATCHES_FOR_A_NOTE = 2000
"""In characters."""

_Groups = dict[int, list[Part]]
"""The parts that one line of an outline stands for, by the number of the first."""


async def narrowed(turn: Turn, asked: LocateInput) -> LocateInput:
    """The notes with only those sections of a long draft that they concern, if that is clear."""
    if _size(asked.sections) <= LONG_PIECE:
        return asked
    found = await turn.steps.ask(SKIM, await asyncio.to_thread(_to_skim, asked))
    if found.whole or not found.sections:
        return asked
    return only(asked, found.sections)


def only(asked: LocateInput, wanted: Collection[int]) -> LocateInput:
    """The notes with these sections of the whole draft, and an outline of the rest."""
    sections, outline = abridged(asked.sections, wanted)
    shown = {part.section for part in sections}
    points = tuple(point for point in asked.review_points if point.section in shown)
    changes = {"sections": sections, "outline_of_the_rest": outline, "review_points": points}
    return asked.model_copy(update=changes) if outline else asked


def abridged(
    parts: Sequence[Part], wanted: Collection[int]
) -> tuple[tuple[Part, ...], dict[int, str]]:
    """The lead and the wanted sections, and an outline of the others.

    The draft stays whole unless it is long and most of it can be left out.
    """
    if _size(parts) > LONG_PIECE:
        groups, numbers = _grouped(parts), {0, *wanted}
        rest = {n: it for n, it in groups.items() if numbers.isdisjoint(p.section for p in it)}
        shown = tuple(part for n, it in groups.items() if n not in rest for part in it)
        if 2 * _size(shown) <= _size(parts):
            return shown, _outline(rest, OPENING_IN_OUTLINE)
    return tuple(parts), {}


def _to_skim(asked: LocateInput) -> SkimInput:
    groups = _grouped(asked.sections)
    numbers, texts = list(groups), [*map(_text, groups.values())]
    ends = list(accumulate(map(len, texts)))
    page = Page(source=Source(address="", title=""), text="".join(texts))
    spans = {
        (start, stop)
        for note in asked.notes.values()
        for _, start, stop in best_spans([page], note.text, characters=MATCHES_FOR_A_NOTE)
    }
    return SkimInput(
        outline=_outline(groups, OPENING_TO_SKIM),
        matches=tuple(
            Part(section=numbers[bisect_right(ends, start)], markdown=page.text[start:stop])
            for start, stop in sorted(spans)
        ),
        earlier=asked.earlier,
        notes=asked.notes,
    )


def _grouped(parts: Sequence[Part]) -> _Groups:
    """The team's own text is numbered by paragraph, which would make too long an outline."""
    groups: _Groups = {}
    last: list[Part] = []
    for part in parts:
        if not last or _size(last) > LONGEST_GROUP or article.title(part.markdown):
            last = groups[part.section] = []
        last.append(part)
    return groups


def _outline(groups: _Groups, length: int) -> dict[int, str]:
    return {number: f"{_text(parts)[:length].strip()}…" for number, parts in groups.items()}


def _text(parts: Sequence[Part]) -> str:
    return "".join(part.markdown for part in parts)


def _size(parts: Sequence[Part]) -> int:
    return bytes_in(_text(parts))
