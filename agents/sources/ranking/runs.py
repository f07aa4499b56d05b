"""A page as models read it: paragraphs that can be cited, in order, whole or in long runs."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import overload

from agents.editorial.long_texts import cached_by_length, lazy_property
from agents.editorial.model.evidence import Page, Passage, passage_id
from agents.sources.files.readers.transcript.names import names_a_speaker
from agents.sources.ranking.cutting import paragraph_spans
from agents.stopping import stoppable

Run = Sequence[Passage]
"""Paragraphs that follow one another on a page."""

LONGEST_SPEECH = 12
"""How many paragraphs back a speaker's name is looked for."""
ID_BYTES = 13
"""What a passage's id adds to it in a prompt."""
CACHED_CHARACTERS = 8_000_000

_HEADINGS = re.compile(r"\A(?:#.*\n+)++")


class Paragraphs(Sequence[Passage]):
    """A page's paragraphs. Each is made when first read, since a check reads few of a long page."""

    def __init__(self, page: Page, spans: Iterable[slice]) -> None:
        self._page = page
        self._starts, self._stops = array("q"), array("q")
        self._made: dict[int, Passage] = {}
        self.size = 0
        """The room that all of them take in a prompt."""
        for span in spans:
            text = page.text[span].rstrip()
            self._starts.append(span.start)
            self._stops.append(span.start + len(text))
            self.size += _size_of(text)

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, at: int) -> Passage: ...
    @overload
    def __getitem__(self, at: slice) -> Run: ...
    def __getitem__(self, at: int | slice) -> Passage | Run:
        if isinstance(at, slice):
            return tuple(self[number] for number in range(len(self))[at])
        if at not in self._made:
            start = self._starts[at]
            self._made[at] = self._page.passage(start, self._page.text[start : self._stops[at]])
        return self._made[at]

    @lazy_property
    def numbers_by_id(self) -> dict[str, int]:
        """The number of the first paragraph with each id."""
        page, numbers = self._page, dict[str, int]()
        for number, span in enumerate(stoppable(map(slice, self._starts, self._stops))):
            numbers.setdefault(passage_id(page.source.address, page.text[span]), number)
        return numbers

    def holding(self, passage: Passage) -> range:
        """The numbers of the paragraphs that hold a passage's text, if any do."""
        number = self.numbers_by_id.get(passage.id)
        if number is not None and self[number].text == passage.text:
            return range(number, number + 1)
        text = passage.text.strip()
        if not text or (start := self._page.text.find(text)) < 0:
            return range(0)
        return self.between(start, start + len(text))

    def between(self, start: int, stop: int) -> range:
        """The numbers of the paragraphs that hold this stretch of the page's text."""
        first = max(bisect_right(self._starts, start) - 1, 0)
        return range(first, bisect_right(self._starts, stop - 1))

    def widened(self, numbers: range, reach: int) -> range:
        """These numbers with `reach` more on each side, as far as the page goes."""
        return range(max(numbers.start - reach, 0), min(numbers.stop + reach, len(self)))


@cached_by_length(CACHED_CHARACTERS, lambda page: 500 + len(page.text))
def paragraphs(page: Page) -> Paragraphs:
    """The whole page, word for word. A heading stays with the text under it, and code, a
    table or a quotation with the line that introduces it."""
    return Paragraphs(page, paragraph_spans(page.text))


def around(page: Page, wanted: Iterable[Passage], reach: int) -> list[Run]:
    return runs_of(page, numbers_around(page, wanted, reach))


def numbers_around(page: Page, wanted: Iterable[Passage], reach: int) -> set[int]:
    """The paragraphs that hold the `wanted` text, with `reach` more on each side and, in a
    transcript, the one that names the speaker. Text that the page lacks is passed over."""
    every, chosen = paragraphs(page), set[int]()
    for passage in wanted:
        if places := every.holding(passage):
            chosen.update(every.widened(places, reach))
            chosen.update(_speaker_of(every, places.start))
    return chosen


def page_of(pages: Iterable[Page], passage: Passage) -> Page | None:
    """The page that has a passage's text under its address, if any does."""
    namesakes = (it for it in pages if it.source.address == passage.source.address)
    return next((page for page in namesakes if passage.text in page.text), None)


def runs_of(page: Page, numbers: Iterable[int]) -> list[Run]:
    """These paragraphs of the page, in its order, with neighbours joined."""
    every = paragraphs(page)
    ordered = enumerate(sorted({number for number in numbers if 0 <= number < len(every)}))
    groups = groupby(ordered, lambda pair: pair[1] - pair[0])
    return [tuple(every[number] for _, number in group) for _, group in groups]


def size(passages: Iterable[Passage]) -> int:
    """The room that passages take in a prompt. Bytes follow tokens better than characters do."""
    if isinstance(passages, Paragraphs):
        return passages.size
    return sum(_size_of(passage.text) for passage in passages)


def _size_of(text: str) -> int:
    return bytes_in(text) + ID_BYTES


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


def _speaker_of(every: Paragraphs, number: int) -> list[int]:
    """The earlier paragraph that names who is speaking as this one opens, if there is one."""
    if names_a_speaker(_HEADINGS.sub("", every[number].text).partition("\n")[0]):
        return []
    earlier = reversed(range(max(number - LONGEST_SPEECH, 0), number))
    return next(([n] for n in earlier if any(map(names_a_speaker, every[n].text.split("\n")))), [])
