"""Gives each cell of a table its row and its column."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from agents.sources.files.readers.pdf.shapes import Box, Drawing, Line, Span

SAMPLE_LINES = 8

FIGURE = re.compile(r"[\W\d]*\d[\W\d]*")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d)")


class Table(NamedTuple):
    rows: list[list[list[str]]]
    """Rows of cells, each of which is a list of its lines."""
    lines: list[Line]
    """Its first lines, which show where its columns are."""


@dataclass
class _Column:
    left: float
    right: float
    cells: dict[int, list[Span]]
    """By the number of their line."""

    def add(self, number: int, cell: Span) -> None:
        if cell.left < self.left or cell.right > self.right:
            self.left, self.right = min(self.left, cell.left), max(self.right, cell.right)
        self.cells.setdefault(number, []).append(cell)

    def take(self, other: "_Column") -> None:
        for number, cells in other.cells.items():
            for cell in cells:
                self.add(number, cell)

    def text(self, number: int) -> str:
        cells = self.cells.get(number, [])
        if len(cells) == 1:
            return cells[0].text
        return "; ".join(it.text for it in sorted(cells, key=lambda it: it.left))


def table_of(lines: list[Line], drawing: Drawing, before: Table | None) -> Table:
    """The lines as a table. If they fit `before`, which ended the last page, they continue it."""
    walls = [it.left for it in drawing.down if it.bottom < lines[0].y and it.top > lines[-1].y]
    if not _holds_amounts([[cell.text for cell in lines[0].cells]]):
        before = None  # The lines have a header of their own.
    columns = _columns(lines + before.lines, walls) if before else []
    fits = before and len(columns) == len(before.rows[0]) >= max(len(it.cells) for it in lines)
    columns = columns if fits else _columns(lines, walls)
    grid = [[column.text(n) for column in columns] for n in range(len(lines))]
    rows: list[list[list[str]]] = []
    ys: list[float] = []
    wraps = _wrapped(lines, grid, drawing.across)
    for line, texts, wrapped in zip(lines, grid, wraps, strict=True):
        if not wrapped or any(map(_are_two_figures, rows[-1], texts)):
            rows.append([[] for _ in texts])
            ys.append(line.y)
        for cell, text in zip(rows[-1], texts, strict=True):
            cell += [text] if text else []
    if len(upright := [it.left for it in drawing.down if it.bottom < ys[0] < it.top]) > 2:
        xs = [(it.left + it.right) / 2 for it in columns]
        level = [it.top for it in drawing.across if it.left < xs[0] < it.right]
        _fill_merged(rows[0], xs, upright)
        _fill_merged([row[0] for row in rows], ys, level)
    if before and fits and not _holds_amounts(before.rows[0]):
        return Table([before.rows[0], *rows], before.lines)
    return Table(rows, lines[:SAMPLE_LINES])


def _fill_merged(cells: list[list[str]], places: list[float], rules: list[float]) -> None:
    """Repeats a name in each blank cell that lies between the same two rules."""
    rules.sort()
    for box, group in groupby(zip(places, cells, strict=True), lambda it: bisect(rules, it[0])):
        merged = [cell for _, cell in group]
        names = [cell for cell in merged if cell]
        inside = box > 0 and len(merged) < len(cells)
        if inside and len(names) == 1 and not _holds_amounts(names):
            for cell in merged:
                cell[:] = names[0]


def _holds_amounts(row: list[list[str]]) -> bool:
    return any(FIGURE.fullmatch(it) and not _YEAR.match(it) for cell in row for it in cell)


def _are_two_figures(above: list[str], text: str) -> bool:
    return bool(above and FIGURE.fullmatch(above[-1]) and FIGURE.fullmatch(text))


def _columns(lines: list[Line], walls: list[float]) -> list[_Column]:
    """Cells that lie above one another, however they are aligned. Narrow ones are placed first,
    so that one which spans several columns does not join them."""
    columns: list[_Column] = []
    cells = [(cell, number) for number, line in enumerate(lines) for cell in line.cells]
    for cell, number in sorted(cells, key=lambda it: it[0].right - it[0].left):
        under = [it for it in columns if it.left < cell.right and cell.left < it.right]
        if not under:
            columns.append(_Column(cell.left, cell.right, {number: [cell]}))
            columns.sort(key=lambda it: it.left)
        elif under[1:] and any(a.cells.keys() & b.cells.keys() for a, b in pairwise(under)):
            free = next((it for it in under if number not in it.cells), under[0])
            free.cells.setdefault(number, []).append(cell)
        else:
            for other in under[1:]:
                columns.remove(other)
                under[0].take(other)
            under[0].add(number, cell)
    # A header at the left of its column may not reach the figures at the right.
    joined = columns[:1]
    for column in columns[1:]:
        last = joined[-1]
        walled = any(last.right < x < column.left for x in walls)
        if walled or last.cells.keys() & column.cells.keys():
            joined.append(column)
        else:
            last.take(column)
    return joined


def _wrapped(lines: list[Line], grid: list[list[str]], rules: list[Box]) -> Iterator[bool]:
    """For each line, whether it belongs to the same row as the line above."""
    left, right = min(it.left for it in lines), max(it.right for it in lines)
    ys = {round(it.top) for it in rules if it.left < right and it.right > left}
    ruled = [
        any(b.y + 0.4 * b.size < y < a.y - 0.15 * a.size for y in ys) for a, b in pairwise(lines)
    ]
    gridded = sum(ruled) > 2
    steps = [a.y - b.y for a, b in pairwise(lines)]
    early = _drawn_early(lines)
    starts = [0, *(n for n, is_early in enumerate(early, 1) if not is_early), len(lines)]
    partial = [flag for a, b in pairwise(starts) for flag in [_is_partial(grid[a:b])] * (b - a)]
    row_steps = (step for n, step in enumerate(steps) if not (partial[n + 1] or early[n]))
    row_step = min(row_steps, default=max(steps, default=0))
    yield False
    for n, texts in enumerate(grid[1:]):
        filled = [text for text in texts if text]
        close = steps[n] < 1.5 * lines[n].size
        carries_on = gridded or filled[0][0].islower()
        if ruled[n] or early[n]:
            yield not ruled[n]
        elif partial[n + 1]:
            wordy = not any(map(FIGURE.fullmatch, filled))
            alone = len(filled) == 1 and not texts[0]
            yield steps[n] < 0.9 * row_step or (close and wordy and (carries_on or alone))
        else:
            yield (close and partial[n] and bool(grid[n][0]) and carries_on)


def _is_partial(lines: list[list[str]]) -> bool:
    """Whether the first column is blank, or all the others are."""
    return not any(texts[0] for texts in lines) or not any(any(texts[1:]) for texts in lines)


def _drawn_early(lines: list[Line]) -> list[bool]:
    """For each line but the first, whether it or a later one was drawn before a line above it.
    Cells are mostly drawn whole, so a new row starts only where that is not so."""
    latest = accumulate((max(cell.order for cell in line.cells) for line in lines), max)
    earliest = accumulate((min(cell.order for cell in it.cells) for it in lines[:0:-1]), min)
    early = [below < above for above, below in zip(latest, list(earliest)[::-1], strict=False)]
    return [False] * len(early) if all(early) else early  # All are, if it was drawn by column.
