"""The entries by which a person's draft gives its sources: footnotes, and numbered lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from agents.editorial.document.claims.marks import (
    has_marks,
    leading_mark,
    with_raised_text,
    without_leading_mark,
)
from agents.editorial.document.phrases import (
    SOURCE_LIST_TITLE,
    Cites,
    block_text,
    linked_sources,
    sources_in,
)
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Document, Node

_NOTES_TITLE = re.compile(
    r"(?i)\W*(?:(?:end)?notes|links|注釈?)\W*|.{0,20}\b(?:sources|references)\W*"
)
_WORDS = ("text", "code", "number", "softbreak", "hardbreak")


class Entry(NamedTuple):
    label: str
    """A footnote's own label, or a number as in `[1]`."""
    text: str
    links: Cites
    blocks: Sequence[Node]


def entries(document: Document) -> list[Entry]:
    found = [_whole_entry(label, note) for label, note in document.footnotes.items()]
    for listing in _lists_of_sources(document) if has_marks(document.text) else ():
        # A page numbers the items in order, whatever numbers they were typed with.
        typed = [int(item.label) for item in listing.children]
        numbers = typed if len(set(typed)) == len(typed) else range(typed[0], typed[0] + len(typed))
        for number, item in zip(numbers, listing.children, strict=True):
            found.append(_whole_entry(f"[{number}]", item))
    for block in document.of_kind("paragraph"):
        found += _marked_lines(block)
    return found


def _lists_of_sources(document: Document) -> Iterator[Node]:
    """The numbered lists under a title such as Sources, and one of links that closes the text."""
    blocks = [it for it in document.blocks if it.kind not in ("footnote", "definition", "rule")]
    titled = False
    for block in blocks:
        if block.kind in ("heading", "paragraph"):
            text = block_text(block)
            is_title = SOURCE_LIST_TITLE.fullmatch(text) or _NOTES_TITLE.fullmatch(text)
            titled = bool(is_title) or (titled and block.tag not in ("h1", "h2"))
        elif block.kind == "ordered_list" and (
            titled
            or (block is blocks[-1] and all(linked_sources(it.walk()) for it in block.children))
        ):
            yield block


def _marked_lines(block: Node) -> Iterator[Entry]:
    """The entries of a paragraph that opens with a mark, such as `[1] Annual report`."""
    marked: list[tuple[str, list[Span]]] = []
    for _, members in groupby(with_raised_text(block.spans), lambda span: span.line):
        line = list(members)
        if label := leading_mark(_words(line)):
            marked.append((label, line))
        elif marked:
            marked[-1][1].extend(line)
        elif _words(line) and not SOURCE_LIST_TITLE.fullmatch(_words(line)):
            return
    yield from (_entry(label, spans, [block]) for label, spans in marked)


def _whole_entry(label: str, block: Node) -> Entry:
    return _entry(label, [span for it in block.walk() for span in it.spans], list(block.walk()))


def _entry(label: str, spans: Sequence[Span], blocks: Sequence[Node]) -> Entry:
    return Entry(label, without_leading_mark(_words(spans)), sources_in(spans), blocks)


def _words(spans: Sequence[Span]) -> str:
    return " ".join("".join(span.text for span in spans if span.kind in _WORDS).split())
