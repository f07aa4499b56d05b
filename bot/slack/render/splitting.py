"""Cuts Markdown into parts that each fit one message and read properly on their own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from agents.editorial.document.display.escaping import CODE_SPAN
from agents.editorial.document.tree import Node, parse

# Flags come first because \X counts back over every earlier flag in a row of them.
_CHARACTER = r"\\?(?:\p{Regional_Indicator}{2}|\X)"
_LINK = r"\[(?:\\.|[^\[\]\\]|\[[^\[\]]*+\]){0,2000}+\]\([^\s()]*+\)"
_UNBREAKABLE = rf"(?>{_LINK}|{CODE_SPAN}|\*\*[^*\[`]++\*\*|&#?\w++;|:[\w+-]{{1,80}}+:|{_CHARACTER})"
_SENTENCE_END = r"(?<=[。！？])(?![\[」』）])|(?<=[.!?)] )(?!\[)"
_EVER_FINER = [
    regex.compile(pattern, regex.DOTALL)
    for pattern in (
        rf"{_UNBREAKABLE}(?:(?!{_SENTENCE_END}){_UNBREAKABLE})*+",
        rf"{_UNBREAKABLE}(?:(?<! ){_UNBREAKABLE})*+",
        _UNBREAKABLE,
        rf"&#?\w{{1,32}};|{_CHARACTER}",
        ".",
    )
]
_OWN_BLOCK = ("heading", "rule", "table", "code")
MOST_ROWS = 99
"""Under a table's header. Slack takes one table in a message."""


@dataclass(frozen=True)
class _Seam:
    """What a cut needs on either side, such as the fences of the code that it goes through."""

    closing: str = ""
    reopening: str = ""

    def within(self, room: int) -> "_Seam":
        """The seam, or none if either side of it needs more than `room`."""
        return self if max(len(self.closing), len(self.reopening)) <= room else _Seam()


@dataclass
class _Chunk:
    """Text that stays together if it can."""

    text: str
    blocks: int = 0
    """How many blocks Slack starts within it."""
    before: _Seam = _Seam()
    inside: _Seam = _Seam()
    tables: int = 0
    """How many tables start within it."""
    rows: int = 0


def split(markdown: str, *, characters: int, blocks: int) -> list[str]:
    """Parts of at most so many characters, and so many blocks once Slack has expanded them."""
    chunks = list(_chunks(markdown.strip("\n"), characters, blocks))
    closings = [*(chunk.before.closing for chunk in chunks), ""]
    parts, start = [], 0
    while start < len(chunks):
        first = chunks[start]
        size = len(first.before.reopening) + len(first.text)
        # A part that starts in the middle of a block starts that block again.
        count = first.blocks + 1
        tables, rows = first.tables or int(first.rows > 0), first.rows
        end = start + 1
        while end < len(chunks):
            size += len(chunks[end].text)
            count += chunks[end].blocks
            tables, rows = tables + chunks[end].tables, rows + chunks[end].rows
            if size + len(closings[end + 1]) > characters or count > blocks:
                break
            if tables > 1 or rows > MOST_ROWS:
                break
            end += 1
        if start + 1 < end < len(chunks) and re.fullmatch(r"#+ .*\n+", chunks[end - 1].text):
            end -= 1  # A heading goes with the text under it.
        text = "".join(chunk.text for chunk in chunks[start:end])
        parts.append((first.before.reopening + text + closings[end]).strip("\n"))
        start = end
    return [part for part in parts if part.strip()]


def _chunks(markdown: str, characters: int, blocks: int) -> Iterator[_Chunk]:
    # A reopening or a closing may take a quarter of a part each, which leaves half for a chunk.
    room = characters // 4
    for lines in _lines_by_block(markdown):
        text = "".join(line.text for line in lines)
        count = sum(line.blocks for line in lines)
        tables, rows = sum(line.tables for line in lines), sum(line.rows for line in lines)
        if len(text) <= characters and count < blocks and tables <= 1 and rows <= MOST_ROWS:
            yield _Chunk(text, count, tables=tables, rows=rows)
            continue
        for line in lines:
            first, *rest = _cut(line.text, 2 * room)
            yield replace(line, text=first, before=line.before.within(room))
            yield from (_Chunk(text, 0, line.inside.within(room), rows=line.rows) for text in rest)


def _cut(text: str, limit: int, fineness: int = 0) -> Iterator[str]:
    if len(text) <= limit:
        yield text
        return
    for found in _EVER_FINER[fineness].finditer(text):
        yield from _cut(found[0], limit, fineness + 1)


def _lines_by_block(markdown: str) -> list[list[_Chunk]]:
    """The lines of each top-level block."""
    document = parse(markdown)
    lines = [_Chunk(text) for text in document.lines]
    in_text = False
    for node in document.of_kind(*_OWN_BLOCK, "paragraph", "definition"):
        own = lines[node.lines.start : node.lines.stop]
        _prepare_cuts(own, node)
        own[0].blocks = int(node.kind in _OWN_BLOCK or not in_text)
        in_text = node.kind not in _OWN_BLOCK
    bounds = sorted({0, *(block.lines.start for block in document.blocks), len(lines)})
    return [lines[start:end] for start, end in pairwise(bounds)]


def _prepare_cuts(lines: list[_Chunk], block: Node) -> None:
    """Notes on each of the block's lines how to close it and open it again at a cut."""
    around = {it: f"{it.label}{it.markup} " for it in block.within("blockquote", "list_item")}
    marks = "".join(around.values())
    outer = "".join(mark for node, mark in around.items() if node.line < block.line)
    indent = re.sub(r"[^>]", " ", marks)
    # Without the marks of the lists around it, an indented line would be read as code.
    entry = outer.rstrip() + "\n" if outer.strip("> ") else ""
    closing, reopening, resumed = "", "", marks
    if block.kind == "code" and block.markup:
        closing, reopening = f"{indent}{block.markup}", f"{marks}{block.markup}{block.label}\n"
        resumed = reopening + indent
    elif block.kind == "table":
        reopening = entry + lines[0].text + lines[1].text
        resumed = reopening + indent
    elif marks.strip("> "):
        reopening = marks.rstrip() + "\n"
    for number, line in enumerate(lines):
        line.before = _Seam(closing, reopening) if number else _Seam(reopening=entry)
        line.inside = _Seam(closing and f"\n{closing}", resumed)
    if block.kind == "table":
        # The header and its rule mean nothing apart.
        lines[0].text += lines[1].text
        lines[0].inside, lines[1].text = _Seam(), ""
        lines[0].tables = 1
        for line in lines[2:]:
            line.rows = 1
