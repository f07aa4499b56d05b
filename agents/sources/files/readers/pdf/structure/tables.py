"""Finds the tables among a column's lines."""

import re
from dataclasses import replace
from itertools import pairwise

from agents.sources.files.readers.pdf.shapes import Drawing, Line
from agents.sources.files.readers.pdf.structure.grid import FIGURE, Table, table_of
from agents.sources.files.readers.pdf.wording import LIST_MARK

WIDEST_STEP = 3.6
"""From one row to the next, in the size of the type."""

_CLAUSE = re.compile(r"\d+(?:\.\d+)+")


def with_tables(lines: list[Line], drawing: Drawing, before: Table | None) -> list[Line | Table]:
    """The lines, with a table for each run that forms one. `before` ended the last column."""
    measures = {(round(it.left), round(it.right)) for it in lines if len(it.cells) == 1}
    lines = [_unstretched(line, measures) for line in lines]
    items, at = list[Line | Table](), 0
    while at < len(lines):
        start, end = at, _table_end(lines, at) if _is_row(lines[at]) else at + 1
        carried = before if at == 0 and _is_row(lines[0]) else None
        if carried or (end - at > 1 and _is_table(lines[at:end])):
            while items and isinstance(top := items[-1], Line) and _tops(top, lines[start:end]):
                items.pop()
                start -= 1
            items.append(table_of(lines[start:end], drawing, carried))
        else:
            items += lines[at:end]
        at = end
    return items


def _unstretched(line: Line, measures: set[tuple[int, int]]) -> Line:
    """The line as one cell, if it is justified prose: evenly spaced, and as wide as other lines."""
    cells, left, right = line.cells, round(line.left), round(line.right)
    if len(cells) == 1 or not any(it.text.islower() and " " not in it.text for it in cells):
        return line
    gaps = [b.left - a.right for a, b in pairwise(cells)]
    flush = any((left + a, right + b) in measures for a in (-1, 0, 1) for b in (-1, 0, 1))
    if not flush or max(gaps) >= 1.5 * min(gaps) or FIGURE.fullmatch(cells[-1].text):
        return line
    return replace(line, cells=[replace(cells[0], text=line.text, right=line.right)])


def _tops(line: Line, rows: list[Line]) -> bool:
    """Whether the line is the first of a tall cell, and so was drawn after the table began,
    or is a header over the last column alone."""
    last, step = rows[0].cells[-1], (line.y - rows[0].y) / line.size
    if step < 2.2 and len(rows[0].cells) > 1 and rows[0].cells[-2].right < line.left < last.right:
        return True
    began = min(cell.order for row in rows[:3] for cell in row.cells)
    ended = max(cell.order for row in rows for cell in row.cells)
    return step < 1.6 and began < line.cells[0].order < ended


def _is_row(line: Line) -> bool:
    """Whether the line has cells, and not just a list's number, or a gap within a sentence."""
    if len(line.cells) != 2:
        return len(line.cells) > 2
    mark, text = (cell.text for cell in line.cells)
    if line.cells[1].left - line.cells[0].right < 0.4 * line.size and text.endswith("."):
        return False
    if _CLAUSE.fullmatch(mark):
        return len(text) < 40
    return not LIST_MARK.fullmatch(mark) or bool(FIGURE.fullmatch(text))


def _table_end(lines: list[Line], start: int) -> int:
    """Where the table ends. It goes on through lines of one cell that stay within a column."""
    end, row = start + 1, lines[start]
    for at in range(start + 1, len(lines)):
        line, above = lines[at], lines[at - 1]
        step = (above.y - line.y) / max(line.size, above.size)
        if step > WIDEST_STEP or line.size > 1.25 * row.size:
            break
        if _is_row(line):
            if step > 2.2 and at - start > 1 and step > 1.6 * _widest_step(lines[start:at]):
                break
            end, row = at + 1, line
        elif sum(it.left < line.right and line.left < it.right for it in row.cells) > 1:
            break
        elif end == at and _is_last_of_a_cell(line, lines[start:at], row):
            end = at + 1
        elif at - end > 2 or (line.text.endswith((".", "。")) and line.left <= row.left):
            break
    return end


def _widest_step(lines: list[Line]) -> float:
    return max((a.y - b.y) / b.size for a, b in pairwise(lines))


def _is_last_of_a_cell(line: Line, above: list[Line], row: Line) -> bool:
    step = (above[-1].y - line.y) / line.size
    if line.left > row.cells[0].right:
        return step < 1.6 or (len(above) > 1 and step < 1.1 * _widest_step(above))
    return line.cells[0].order < row.cells[-1].order or (step < 1.5 and line.text[0].islower())


def _is_table(lines: list[Line]) -> bool:
    """Whether a gap runs down through two rows, which by chance it rarely does in prose."""
    rows = [line for line in lines if _is_row(line)]
    if len(rows) == 1:
        return len(rows[0].cells) > 2 and all(it.left > rows[0].cells[0].right for it in lines[1:])
    return any(
        min(b.left, d.left) - max(a.right, c.right) > (0 if c.text[-1].isdigit() else 0.4 * b.size)
        for upper, lower in pairwise(rows)
        for a, b in pairwise(upper.cells)
        for c, d in pairwise(lower.cells)
    )
