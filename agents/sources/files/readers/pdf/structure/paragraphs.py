"""Gathers lines into paragraphs, which run on across columns, pages and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from agents.sources.files.readers.pdf.shapes import JAPANESE, Line, Sheet
from agents.sources.files.readers.pdf.structure.columns import columns_of
from agents.sources.files.readers.pdf.structure.footnotes import NOTE_MARK, without_footnotes
from agents.sources.files.readers.pdf.structure.grid import Table
from agents.sources.files.readers.pdf.structure.tables import with_tables
from agents.sources.files.readers.pdf.wording import LIST_MARK, RUNS_ON, SENTENCE_END

SHORTEST_WRAPPED = 8
"""The least width of a line that the margin ended, in the size of its type."""

_FIRST_WORD = re.compile(f"[^ {JAPANESE}]+|..?")


@dataclass
class Block:
    """A paragraph, or else a table."""

    pages: list[int]
    """The page of each line. A table has one."""
    lines: list[str] = field(default_factory=list)
    size: float = 0
    table: Table | None = None


@dataclass
class _Placed:
    """A line with the edges of its column."""

    line: Line
    column: int
    indent: float
    room: float
    """What is left between the line's end and the margin."""


def blocks_of(sheets: list[Sheet], body: float) -> list[Block]:
    """The file in reading order. Footnotes stand beside the paragraph that runs past them."""
    blocks, notes = list[Block](), list[Block]()
    leading, last, column = _leading(sheets), None, 0
    for page, sheet in enumerate(sheets):
        for lines in columns_of(sheet.lines):
            column += 1
            lines, footnotes = without_footnotes(lines, sheet, body)
            for item in _placed(lines, sheet, column, blocks[-1].table if blocks else None):
                if last and isinstance(item, _Placed) and _runs_on(last, item, leading, body):
                    blocks[-1].lines.append(item.line.text)
                    blocks[-1].pages.append(page)
                else:
                    _settle(notes, blocks)
                    blocks.append(_block(item, page))
                last = item if isinstance(item, _Placed) else None
            for number, line in enumerate(footnotes):
                if not number or NOTE_MARK.match(line.text):
                    notes.append(Block([]))
                notes[-1].lines.append(line.text)
                notes[-1].pages.append(page)
        notes += (Block([page], [aside]) for aside in sheet.asides)
        last = last if sheet.lines else None
    _settle(notes, blocks)
    return blocks


def _block(item: _Placed | Table, page: int) -> Block:
    if isinstance(item, _Placed):
        return Block([page], [item.line.text], item.line.size)
    return Block([page], table=item)


def _settle(notes: list[Block], blocks: list[Block]) -> None:
    """Puts the waiting notes before the last paragraph if that keeps them on their own page."""
    if notes:
        pages = blocks[-1].pages if blocks else [0]
        before = [note for note in notes if note.pages[0] == pages[0] < pages[-1]]
        blocks[-1:-1] = before
        blocks += notes[len(before) :]
        notes.clear()


def _leading(sheets: list[Sheet]) -> float:
    """The usual step between the lines of a paragraph, in the size of the type."""
    steps = Counter(
        round((a.y - b.y) / b.size, 1)
        for sheet in sheets
        for a, b in pairwise(sheet.lines)
        if not SENTENCE_END.search(a.text[-6:]) and len(a.text) > 30 and a.y - b.y > b.size
    )
    return min(max(steps, key=steps.__getitem__, default=1.2), 2.6)


def _placed(
    lines: list[Line], sheet: Sheet, column: int, before: Table | None
) -> Iterator[_Placed | Table]:
    if not lines:
        return
    left = min(line.left for line in lines)
    right = sorted(line.right for line in lines)[len(lines) * 9 // 10]
    # Lines that end level with their neighbours have a margin of their own.
    level = {
        id(line)
        for three in zip(lines, lines[1:], lines[2:], strict=False)
        if max(it.right for it in three) - min(it.right for it in three) < 0.5
        for line in three
    }
    for item in with_tables(lines, sheet.drawing, before):
        if isinstance(item, Line):
            room = 0 if id(item) in level else right - item.right
            yield _Placed(item, column, item.left - left, room)
        else:
            yield item


def _runs_on(above: _Placed, below: _Placed, leading: float, body: float) -> bool:
    """Whether the lower line is in the same paragraph as the upper."""
    a, b, size = above.line, below.line, above.line.size
    same_column = above.column == below.column
    if abs(a.size - b.size) > 0.08 * size:
        return False
    ended = bool(SENTENCE_END.search(a.text[-12:]))
    long = a.right - a.left > SHORTEST_WRAPPED * size
    widest_step = 2.1 if not ended and RUNS_ON.match(b.text) else 1.4
    if same_column and a.y - b.y > max(1.18 * leading, widest_step) * size:
        return False
    word = _FIRST_WORD.match(b.text)
    needed = (b.right - b.left) * (len(word[0] if word else "") + 2) / len(b.text)
    opening = b.text.partition(" ")[0]
    hanging = bool(LIST_MARK.fullmatch(a.text.partition(" ")[0]))
    full = long and above.room < needed + size and len(a.cells) <= 1 + hanging
    if (LIST_MARK.fullmatch(opening) or b.text[0] in "・●") and (
        ended or not full or len(b.cells) > 1 or opening in "•◦▪●" or hanging
    ):
        return False
    if size > 1.15 * body:
        return same_column
    figures_meet = (a.text[-1] + b.text[0]).isdecimal()
    if figures_meet and (len(a.cells) + len(b.cells) > 2 or not same_column):
        return False
    if not ended:
        return full or (b.text[0].islower() and (long or a.text[-1] == "-"))
    return full and (hanging == (below.indent > above.indent + 0.7 * size))
