"""Puts the lines of a page that is set in columns into reading order."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from agents.sources.files.readers.pdf.page.lines import line_of
from agents.sources.files.readers.pdf.shapes import Line, Span
from agents.sources.files.readers.pdf.wording import RUNS_ON

NARROWEST_PROSE = 9
"""The least width of a line of prose, as a multiple of the type's size."""
GUTTERS_TRIED = 6


def columns_of(lines: list[Line]) -> list[list[Line]]:
    """The lines in blocks, each of which is read from top to bottom."""
    for x in _gutters(lines):
        for start, end in _stretches(lines, x):
            end = _end_of_columns(lines, start, end, x)
            left = _side(lines[start:end], x, True)
            right = _side(lines[start:end], x, False)
            if _are_columns(left, right):
                parts = (lines[:start], left, right, lines[end:])
                return [block for part in parts for block in columns_of(part)]
    return [lines] if lines else []


def _gutters(lines: list[Line]) -> list[float]:
    """Places just left of where many cells start, with room for prose further left."""
    cells = [cell for line in lines for cell in line.cells]
    if not any(map(_is_long, cells)):
        return []
    margin = min(line.left for line in lines)
    starts = Counter(round(it.left) for it in cells if it.left - margin > 6 * it.size)
    return sorted(x - 2 for x, count in starts.most_common(GUTTERS_TRIED) if count > 1)


def _stretches(lines: list[Line], x: float) -> Iterator[tuple[int, int]]:
    """The runs of lines that leave the gutter clear, each whole and then cut at wide spaces."""
    start = 0
    for crossed, group in groupby(lines, lambda it: any(c.left < x < c.right for c in it.cells)):
        end = start + len(list(group))
        if not crossed and end - start > 1:
            cuts = [n for n in range(start + 1, end) if _step(lines, n) > 2.2]
            # What lies above the top of the right column, such as a title, is read first.
            first = next((n for n in range(start, end) if lines[n].right > x), start)
            yield first, end
            if cuts:
                yield from pairwise([start, *cuts, end])
        start = end


def _end_of_columns(lines: list[Line], start: int, end: int, x: float) -> int:
    """Lines that lie below the right column, and were drawn after it, follow both columns."""
    rights = [n for n in range(start, end) if lines[n].right > x]
    if not rights:
        return end
    last = lines[rights[-1]].cells[-1].order
    below = range(rights[-1] + 1, end)
    return next((n for n in below if lines[n].cells[0].order > last and _step(lines, n) > 1.6), end)


def _step(lines: list[Line], at: int) -> float:
    return (lines[at - 1].y - lines[at].y) / min(lines[at - 1].size, lines[at].size)


def _side(lines: list[Line], x: float, left: bool) -> list[Line]:
    halves = ([cell for cell in line.cells if (cell.left < x) == left] for line in lines)
    return [line_of(cells) for cells in halves if cells]


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    """A table is drawn row by row, and columns one after the other. Where the order of drawing
    does not tell, both sides must read as running prose."""
    if len(left) < 2 or len(right) < 2:
        return False
    sides = [(it.cells[0].order, side) for side, lines in enumerate((left, right)) for it in lines]
    turns = sum(a[1] != b[1] for a, b in pairwise(sorted(sides)))
    inner = [line.cells[-1] for line in left], [line.cells[0] for line in right]
    fewest = min(len(left), len(right))
    if turns == 1 or turns <= min(3, fewest // 5):
        level = len({round(it.y) for it in left} & {round(it.y) for it in right})
        long = [_is_prose(side) for side in inner]
        staggered = fewest > 5 and 2 * level < fewest
        return all(long) or (any(long) and any(map(_runs_on, inner))) or staggered
    return turns > 1.6 * fewest - 1 and all(_is_prose(side) and _runs_on(side) for side in inner)


def _is_long(cell: Span) -> bool:
    return cell.right - cell.left > NARROWEST_PROSE * cell.size


def _is_prose(cells: list[Span]) -> bool:
    return 2 * sum(map(_is_long, cells)) > len(cells)


def _runs_on(cells: list[Span]) -> bool:
    """Whether many of the lines carry on a sentence from the line above."""
    carried = (
        _is_long(a) and a.text[-1] not in ".。" and RUNS_ON.match(b.text)
        for a, b in pairwise(cells)
    )
    return 3 * sum(map(bool, carried)) >= len(cells) - 1
