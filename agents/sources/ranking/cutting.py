"""Finds where a text's paragraphs lie: short ones are joined, and very long ones are cut."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from agents.editorial.document.sentences import sentences
from agents.stopping import stoppable

SHORTEST = 160
LONGEST_PROSE = 1200
LONGEST_BLOCK = 4000
"""The longest table, quotation or piece of code that is kept in one passage."""
HEADING_MARK = r"#{1,6}[^\S\r\n]"

_BREAK = re.compile(rf"\n(?:[ \t\r]*+\n)++|\n(?={HEADING_MARK})")
_HEADING = re.compile(HEADING_MARK)
_LAID_OUT = re.compile(r"^(?: {2}|\t|\||> )", re.MULTILINE)
_WORD = re.compile(r"\S+\s*|\s+")


def paragraph_spans(text: str) -> list[slice]:
    spans: list[slice] = []
    for span in stoppable(_blocks(text)):
        if spans and _belong_together(text, spans[-1], span):
            span = slice(spans.pop().start, span.stop)
        spans.append(span)
    return spans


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
