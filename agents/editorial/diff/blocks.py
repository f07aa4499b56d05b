"""Cuts two drafts into paragraphs, list items, rows and code, and says which became which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from agents.editorial.diff.alignment import aligned
from agents.editorial.diff.words import words
from agents.editorial.document.tree import parse

_KINDS = {"heading": "heading", "code": "code", "front_matter": "code"}


class Stretch(NamedTuple):
    """The draft from the start of one block to the start of the next, as it was written."""

    kind: str
    """`heading`, `code` or `prose`."""
    text: str
    gap: str
    """The line ends that follow the text."""
    title: str


Pair = tuple[Stretch | None, Stretch | None]


def paired(old: str, new: str) -> Iterator[Pair]:
    """Every block of both drafts, in order. One that came, went or moved has no partner."""
    before, after = list(_stretches(old)), list(_stretches(new))
    steps = aligned([block.text for block in before], [block.text for block in after])
    for n, (was, now) in enumerate(steps):
        yield from (_in_order if n % 2 else _by_likeness)(before[was], after[now])


def _stretches(draft: str) -> Iterator[Stretch]:
    document = parse(draft)
    starts = {0: ("prose", "")} | {
        node.lines.start: (_KINDS.get(node.kind, "prose"), node.text) for node in document.nodes
    }
    for start, end in pairwise([*starts, len(document.lines)]):
        if source := document.source(range(start, end)):
            kind, title = starts[start]
            text = source.rstrip("\r\n") or source
            yield Stretch(kind, text, source[len(text) :], title)


def _by_likeness(old: Sequence[Stretch], new: Sequence[Stretch]) -> Iterator[Pair]:
    if not old or not new or len(old) == len(new) == 1:
        yield from _in_order(old, new)
        return
    owners = {phrase: n for n, phrases in enumerate(_own_phrases(new)) for phrase in phrases}
    likest = []
    for phrases in _own_phrases(old):
        votes = Counter(owners[phrase] for phrase in phrases if phrase in owners)
        likest.append(max(votes, key=votes.__getitem__, default=None))
    for was, now in aligned(likest, range(len(new))):
        yield from _in_order(old[was], new[now])


def _own_phrases(blocks: Sequence[Stretch]) -> list[list[tuple[str, str]]]:
    """For each block, the pairs of words that none of the others has."""
    phrases = [dict.fromkeys(pairwise(filter(str.strip, words(block.text)))) for block in blocks]
    uses = Counter(phrase for each in phrases for phrase in each)
    return [[phrase for phrase in each if uses[phrase] == 1] for each in phrases]


def _in_order(old: Sequence[Stretch], new: Sequence[Stretch]) -> Iterator[Pair]:
    if len(old) == len(new):
        for was, now in zip(old, new, strict=True):
            yield from [(was, now)] if was.kind == now.kind else [(was, None), (None, now)]
    else:
        yield from ((block, None) for block in old)
        yield from ((None, block) for block in new)
