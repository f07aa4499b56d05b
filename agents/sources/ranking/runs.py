"""A page as models read it: paragraphs that can be cited, in order, whole or in long runs."""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cachetools import LRUCache, cached

from agents.editorial.document.sentences import sentences
from agents.editorial.model.evidence import Page, Passage

Run = tuple[Passage, ...]
"""Paragraphs that follow one another on a page."""

SHORTEST = 160
LONGEST_PROSE = 1200
LONGEST_BLOCK = 4000
"""The longest table or piece of code that is kept in one passage."""
LONGEST_SPEECH = 12
"""How many paragraphs back a speaker's name is looked for."""
ID_BYTES = 13
CACHED_CHARACTERS = 8_000_000

_BREAK = re.compile(r"\n(?:[ \t]*+\n)++|\n(?=#{1,6}[ \t])")
_HEADING = re.compile(r"#{1,6}[ \t]")
_LAID_OUT = re.compile(r"^(?: {2}|\t|\|)", re.MULTILINE)
_SPEAKER = re.compile(r"^(?:[^\s:：.,]{1,20} ?){1,4}(?:: |：)", re.MULTILINE)


class _Cut(NamedTuple):
    starts: Sequence[int]
    paragraphs: Run


def paragraphs(page: Page) -> Run:
    """The whole page, word for word. A heading stays with the text under it, and code with the
    line that introduces it."""
    return _cut(page).paragraphs


def around(page: Page, wanted: Iterable[Passage], reach: int) -> list[Run]:
    """The paragraphs that hold the `wanted` text, with `reach` more on each side and, in a
    transcript, the one that names the speaker. Text that the page lacks is passed over."""
    every, chosen = paragraphs(page), set[int]()
    for passage in wanted:
        if places := place_of(page, passage):
            chosen.update(range(max(places.start - reach, 0), places.stop + reach))
            chosen.update(_speaker_of(every, places.start))
    return runs_of(page, chosen)


def place_of(page: Page, passage: Passage) -> range:
    """The numbers of the paragraphs that hold a passage's text, if any do."""
    starts, text = _cut(page).starts, passage.text.strip()
    if not text or (start := page.text.find(text)) < 0:
        return range(0)
    return range(
        max(bisect_right(starts, start) - 1, 0), bisect_right(starts, start + len(text) - 1)
    )


def runs_of(page: Page, numbers: Iterable[int]) -> list[Run]:
    """These paragraphs of the page, in its order, with neighbours joined."""
    every = paragraphs(page)
    ordered = enumerate(sorted({number for number in numbers if number < len(every)}))
    groups = groupby(ordered, lambda pair: pair[1] - pair[0])
    return [tuple(every[number] for _, number in group) for _, group in groups]


def size(passages: Iterable[Passage]) -> int:
    """The room that passages take in a prompt. Bytes follow tokens better than characters do."""
    return sum(len(passage.text.encode(errors="replace")) + ID_BYTES for passage in passages)


def in_parts(runs: Iterable[Run], room: int) -> list[list[Run]]:
    """All of the runs, in order, dealt into as few parts as fit in `room` each."""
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
    earlier = range(number, max(number - LONGEST_SPEECH, -1), -1)
    return [
        n for n in earlier if (_SPEAKER.match if n == number else _SPEAKER.search)(every[n].text)
    ][:1]


@cached(LRUCache(CACHED_CHARACTERS, lambda cut: _weight(cut)), lock=threading.Lock())
def _cut(page: Page) -> _Cut:
    text, spans = page.text, list[range]()
    for span in _blocks(text):
        if spans and _belong_together(text[spans[-1].start : spans[-1].stop], text, span):
            spans[-1] = range(spans[-1].start, span.stop)
        else:
            spans.append(span)
    found = (Passage(source=page.source, text=text[it.start : it.stop].rstrip()) for it in spans)
    return _Cut([span.start for span in spans], tuple(found))


def _weight(cut: _Cut) -> int:
    """Capped, since the longest pages cost most to cut again."""
    return min(500 + sum(len(each.text) for each in cut.paragraphs), CACHED_CHARACTERS // 2)


def _belong_together(before: str, text: str, span: range) -> bool:
    block = text[span.start : span.stop]
    under_heading = bool(_HEADING.match(before.rpartition("\n")[2]))
    if len(before) + len(block) > LONGEST_BLOCK or (_HEADING.match(block) and not under_heading):
        return False
    if under_heading or _LAID_OUT.match(block):
        return True
    return len(before) < SHORTEST


def _blocks(text: str) -> Iterator[range]:
    """Where each paragraph lies. Long prose is cut between sentences, and a table between rows."""
    start = 0
    for end, following in [*(found.span() for found in _BREAK.finditer(text)), (len(text), 0)]:
        block = text[start:end]
        laid_out = bool(_LAID_OUT.search(block))
        longest = LONGEST_BLOCK if laid_out else LONGEST_PROSE
        pieces = [block]
        if len(block) > longest:
            pieces = block.splitlines(keepends=True) if laid_out else list(sentences(block))
        for length in _filled(map(len, pieces), longest):
            if text[start : start + length].strip():
                yield range(start, start + length)
            start += length
        start = following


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
