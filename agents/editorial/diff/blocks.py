"""Cuts two drafts into paragraphs, list items, rows and code, and says which became which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt

from agents.editorial.diff.alignment import aligned
from agents.editorial.diff.words import words

_Kind = Literal["prose", "heading", "code"]
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference"])
_KINDS: dict[str, _Kind] = {
    "paragraph_open": "prose",
    "list_item_open": "prose",
    "tr_open": "prose",
    "hr": "prose",
    "heading_open": "heading",
    "fence": "code",
    "code_block": "code",
}


@dataclass(frozen=True)
class Block:
    kind: _Kind
    text: str
    gap: str
    """The line ends that follow the text."""
    title: str


Pair = tuple[Block | None, Block | None]


def paired(old: str, new: str) -> Iterator[Pair]:
    """Every block of both drafts, in order. One that came, went or moved has no partner."""
    before, after = list(_blocks(old)), list(_blocks(new))
    stretches = aligned([block.text for block in before], [block.text for block in after])
    for n, (was, now) in enumerate(stretches):
        yield from (_in_order if n % 2 else _by_likeness)(before[was], after[now])


def _blocks(draft: str) -> Iterator[Block]:
    starts: dict[int, tuple[_Kind, str]] = {0: ("prose", "")}
    tokens = _PARSER.parse(draft.replace("\r", " "))
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        if token.type in _KINDS and token.map:
            kind = _KINDS[token.type]
            starts[token.map[0]] = kind, following.content if kind == "heading" else ""
    lines = draft.split("\n")
    for start, end in pairwise([*starts, len(lines)]):
        if source := "\n".join(lines[start:end]) + "\n" * (end < len(lines)):
            kind, title = starts[start]
            text = source.rstrip("\r\n") or source
            yield Block(kind, text, source[len(text) :], title)


def _by_likeness(old: Sequence[Block], new: Sequence[Block]) -> Iterator[Pair]:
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


def _own_phrases(blocks: Sequence[Block]) -> list[list[tuple[str, str]]]:
    """For each block, the pairs of words that none of the others has."""
    phrases = [dict.fromkeys(pairwise(filter(str.strip, words(block.text)))) for block in blocks]
    uses = Counter(phrase for each in phrases for phrase in each)
    return [[phrase for phrase in each if uses[phrase] == 1] for each in phrases]


def _in_order(old: Sequence[Block], new: Sequence[Block]) -> Iterator[Pair]:
    if [block.kind for block in old] == [block.kind for block in new]:
        yield from zip(old, new, strict=True)
    elif len(old) == len(new) > 1:
        for was, now in zip(old, new, strict=True):
            yield from _in_order([was], [now])
    else:
        yield from ((block, None) for block in old)
        yield from ((None, block) for block in new)
