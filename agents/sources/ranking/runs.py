"""A page as models read it: paragraphs that can be cited, in order, whole or in long runs."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from agents.editorial.document.sentences import sentences
from agents.editorial.long_texts import cached_by_length
from agents.editorial.model.evidence import Page, Passage
from agents.stopping import stoppable

Run = tuple[Passage, ...]
"""Paragraphs that follow one another on a page."""

SHORTEST = 160
LONGEST_PROSE = 1200
LONGEST_BLOCK = 4000
"""The longest table, quotation or piece of code that is kept in one passage."""
LONGEST_SPEECH = 12
"""How many paragraphs back a speaker's name is looked for."""
ID_BYTES = 13
"""What a passage's id adds to it in a prompt."""
CACHED_CHARACTERS = 8_000_000

_BREAK = re.compile(r"\n(?:[ \t\r]*+\n)++|\n(?=#{1,6}[ \t])")
_HEADING = re.compile(r"#{1,6}[ \t]")
_LAID_OUT = re.compile(r"^(?: {2}|\t|\||> )", re.MULTILINE)
_WORD = re.compile(r"\S+\s*|\s+")
_NAME = r"(?:[A-Z][a-z]{0,3}\.|[^\s:：.,、。#]{1,20}+)"
_SPEAKER = re.compile(
    rf"^{_NAME}(?:(?: {_NAME}){{0,2}},(?= [A-ZÀ-Þ]))?(?:[ \u3000]{_NAME}){{0,3}} ?(?::\s|：)",
    re.MULTILINE,
)
_OPENS_WITH_SPEAKER = re.compile(rf"(?:#.*\n+)*+{_SPEAKER.pattern}", re.MULTILINE)


class Cut(NamedTuple):
    paragraphs: Run
    starts: Sequence[int]
    """Where each paragraph starts in the page's text."""
    numbers: Mapping[str, int]
    """The number of the first paragraph with each text."""

    def place(self, start: int, stop: int) -> range:
        """The numbers of the paragraphs that hold this stretch of the page's text."""
        first = max(bisect_right(self.starts, start) - 1, 0)
        return range(first, bisect_right(self.starts, stop - 1))


def paragraphs(page: Page) -> Run:
    """The whole page, word for word. A heading stays with the text under it, and code, a
    table or a quotation with the line that introduces it."""
    return cut_of(page).paragraphs


def around(page: Page, wanted: Iterable[Passage], reach: int) -> list[Run]:
    """The paragraphs that hold the `wanted` text, with `reach` more on each side and, in a
    transcript, the one that names the speaker. Text that the page lacks is passed over."""
    every, chosen = paragraphs(page), set[int]()
    for passage in wanted:
        if places := place_of(page, passage):
            chosen.update(range(max(places.start - reach, 0), places.stop + reach))
            chosen.update(_speaker_of(every, places.start))
    return runs_of(page, chosen)


def page_of(pages: Iterable[Page], passage: Passage) -> Page | None:
    """The page that has a passage's text under its address, if any does."""
    namesakes = (it for it in pages if it.source.address == passage.source.address)
    return next((page for page in namesakes if passage.text in page.text), None)


def place_of(page: Page, passage: Passage) -> range:
    """The numbers of the paragraphs that hold a passage's text, if any do."""
    cut = cut_of(page)
    if (number := cut.numbers.get(passage.text)) is not None:
        return range(number, number + 1)
    text = passage.text.strip()
    if not text or (start := page.text.find(text)) < 0:
        return range(0)
    return cut.place(start, start + len(text))


def runs_of(page: Page, numbers: Iterable[int]) -> list[Run]:
    """These paragraphs of the page, in its order, with neighbours joined."""
    every = paragraphs(page)
    ordered = enumerate(sorted({number for number in numbers if 0 <= number < len(every)}))
    groups = groupby(ordered, lambda pair: pair[1] - pair[0])
    return [tuple(every[number] for _, number in group) for _, group in groups]


def size(passages: Iterable[Passage]) -> int:
    """The room that passages take in a prompt. Bytes follow tokens better than characters do."""
    return sum(bytes_in(passage.text) + ID_BYTES for passage in passages)


def bytes_in(text: str) -> int:
    return len(text.encode(errors="replace"))


def in_parts(runs: Iterable[Run], room: int) -> list[list[Run]]:
    """All of the runs, in order, dealt into as few parts as fit in `room` each.

    A passage that is larger than `room` gets a part of its own.
    """
    parts: list[list[list[Passage]]] = []
    left = 0
    for run in runs:
        for number, passage in enumerate(run):
            if (needed := size([passage])) > left:
                parts.append([])
                left = room
            if not number or not parts[-1]:
                parts[-1].append([])
            parts[-1][-1].append(passage)
            left -= needed
    return [[tuple(run) for run in part] for part in parts]


def _speaker_of(every: Run, number: int) -> list[int]:
    """The earlier paragraph that names who is speaking as this one opens, if there is one."""
    if _OPENS_WITH_SPEAKER.match(every[number].text):
        return []
    earlier = reversed(range(max(number - LONGEST_SPEECH, 0), number))
    return next(([n] for n in earlier if _SPEAKER.search(every[n].text)), [])


@cached_by_length(CACHED_CHARACTERS, lambda page: 500 + len(page.text))
def cut_of(page: Page) -> Cut:
    spans: list[slice] = []
    for span in stoppable(_blocks(page.text)):
        if spans and _belong_together(page.text, spans[-1], span):
            span = slice(spans.pop().start, span.stop)
        spans.append(span)
    found = tuple(page.passage(span.start, page.text[span].rstrip()) for span in spans)
    numbers = {each.text: number for number, each in reversed(list(enumerate(found)))}
    return Cut(found, [span.start for span in spans], numbers)


def _belong_together(text: str, first: slice, second: slice) -> bool:
    if second.stop - first.start > LONGEST_BLOCK:
        return False
    before, block = text[first], text[second]
    if _HEADING.match(before.rpartition("\n")[2]):
        return True
    return not _HEADING.match(block) and (len(before) < SHORTEST or bool(_LAID_OUT.match(block)))


def _blocks(text: str) -> Iterator[slice]:
    """Where each paragraph of the text lies, or each part of one that is too long."""
    start = 0
    for end, following in [*(found.span() for found in _BREAK.finditer(text)), (len(text), 0)]:
        for length in _part_lengths(text[start:end]):
            if text[start : start + length].strip():
                yield slice(start, start + length)
            start += length
        start = following


def _part_lengths(block: str) -> Iterable[int]:
    """Prose is cut between sentences, and a table between rows. Failing that, between words."""
    laid_out = _LAID_OUT.search(block)
    longest = LONGEST_BLOCK if laid_out else LONGEST_PROSE
    if len(block) <= longest:
        return [len(block)]
    units = block.splitlines(keepends=True) if laid_out else sentences(block)
    pieces = (_WORD.findall(unit) if len(unit) > longest else [unit] for unit in units)
    return _filled(map(len, chain.from_iterable(pieces)), longest)


def _filled(lengths: Iterable[int], longest: int) -> Iterator[int]:
    """The lengths added up into sums of at most `longest`."""
    total = 0
    for length in lengths:
        if total and total + length > longest:
            yield total
            total = 0
        total += length
        while total > longest:
            yield longest
            total -= longest
    yield total
