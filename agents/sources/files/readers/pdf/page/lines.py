"""Gathers spans into lines, with their note marks and their cells."""

import re
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from agents.sources.files.layout.marks import LONGEST_MARK, lowered, raised
from agents.sources.files.readers.pdf.shapes import JAPANESE_LETTER, Box, Line, Span
from agents.sources.files.readers.pdf.wording import LIST_MARK

CELL_GAP = 0.8
WORD_GAP = 0.14
"""Gaps and shifts are measured in the size of the type."""

_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
_LEFT = attrgetter("left")


def lines_of(spans: list[Span], rules: list[Box]) -> list[Line]:
    """The lines, from the top. `rules` are the vertical ones, which part cells."""
    rows = _rows(spans)
    marks = _take_marks(rows)
    lines: list[Line] = []
    for number, row in reversed(list(enumerate(rows))):
        if row:
            row = sorted(row + marks.get(number, []), key=_LEFT)
            lines.append(line_of(_cells(row, rules, lines[-1].cells if lines else [])))
    return lines[::-1]


def line_of(cells: list[Span]) -> Line:
    """A line of these cells. Its text has a bar only where two figures would run together."""
    longest, text = max(cells, key=lambda cell: len(cell.text)), cells[0].text
    for cell in cells[1:]:
        text += (" | " if text[-1].isdecimal() and cell.text[0].isdecimal() else " ") + cell.text
    return Line(cells, longest.y, longest.size, text)


def _rows(spans: list[Span]) -> list[list[Span]]:
    rows: list[list[Span]] = []
    for span in sorted(spans, key=attrgetter("y"), reverse=True):
        if rows and rows[-1][0].y - span.y < 0.11 * span.size:
            rows[-1].append(span)
        else:
            rows.append([span])
    return rows


def _take_marks(rows: list[list[Span]]) -> dict[int, list[Span]]:
    """Moves each raised or lowered span from its row to that of the text that it touches.
    Then joins the rows that are only a little out of line."""
    marks: dict[int, list[Span]] = {}
    levels = [(row[0].y, max(span.size for span in row)) for row in rows]
    for number, row in enumerate(rows):
        near = [
            other
            for other in range(max(number - 3, 0), min(number + 4, len(rows)))
            if other != number
            and -0.55 < (levels[number][0] - levels[other][0]) / levels[other][1] < 0.72
        ]
        if not near:
            continue
        rows[number] = []
        for pieces in _touching(row):
            hosts = ((n, host) for n in near for host in rows[n] if _is_mark(pieces, host))
            if found := next(hosts, None):
                marks.setdefault(found[0], []).append(_mark(pieces, found[1]))
            else:
                rows[number] += pieces
    for upper, lower in pairwise([number for number, row in enumerate(rows) if row]):
        if rows[upper][0].y - rows[lower][0].y < 0.35 * min(levels[upper][1], levels[lower][1]):
            rows[lower] += rows[upper]
            rows[upper] = []
            marks.setdefault(lower, []).extend(marks.pop(upper, []))
    return marks


def _touching(row: list[Span]) -> list[list[Span]]:
    groups: list[list[Span]] = []
    for span in sorted(row, key=_LEFT):
        last = groups[-1][-1] if groups else None
        if last and span.left - last.right < 0.5 * span.size and abs(span.size - last.size) < 1:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups


def _is_mark(pieces: list[Span], host: Span) -> bool:
    first, size = pieces[0], host.size
    after, before = first.left - host.right, host.left - pieces[-1].right
    if not (-0.3 * size < after < 0.6 * size or -0.3 * size < before < 0.6 * size):
        return False
    length, shift = sum(len(piece.text) for piece in pieces), (first.y - host.y) / size
    if first.size < 0.9 * size:
        lowest = -0.55 if first.order == host.end else -0.45
        return length <= LONGEST_MARK and lowest < shift < 0.72
    short = length <= min(2, len(host.text)) and first.text.isdigit()
    return short and first.size <= size and 0.2 < shift < 0.6 and abs(after) < 0.2 * size


def _mark(pieces: list[Span], host: Span) -> Span:
    first = pieces[0]
    text = first.text + "".join(_space(*pair) + pair[1].text for pair in pairwise(pieces))
    text = (raised if first.y > host.y else lowered)(text).strip() or text
    last = pieces[-1]
    return replace(
        first, text=text, right=last.right, y=host.y, size=host.size, end=last.end, apart=False
    )


def _cells(row: list[Span], rules: list[Box], below: list[Span]) -> list[Span]:
    if len(row) == 1:
        return row
    walls = [(it.left + it.right) / 2 for it in rules if it.bottom <= row[0].y + 2 <= it.top]
    pairs = list(pairwise(row))
    justified = not walls and _is_justified(row)
    parted = [
        (b.left - a.right > _widest_space(a, b) and not justified)
        or (b.order != a.end and b.left - a.right > 0.2 * b.size and _may_end_a_cell(a))
        or (b.apart and (a.text[-1] + b.text[0]).isdecimal())
        or (b.left - a.right > 1 and any(a.right <= x <= b.left for x in walls))
        for a, b in pairs
    ]
    in_a_table = any(parted) or _heads(row, below)
    groups = [[row[0]]]
    for (before, span), is_parted in zip(pairs, parted, strict=True):
        if is_parted or (in_a_table and span.apart and _may_end_a_cell(before)):
            groups.append([span])
        else:
            groups[-1].append(span)
    return [_joined(group) if group[1:] else group[0] for group in groups]


def _widest_space(before: Span, span: Span) -> float:
    """The widest gap that is still a space. Typists put two spaces after a sentence."""
    typed_twice = span.spaced and before.text[-1] in ".?!" and span.text[0].isupper()
    return (1.3 if typed_twice else CELL_GAP) * max(before.size, span.size)


def _heads(row: list[Span], below: list[Span]) -> bool:
    """Whether the row's pieces, however close, each start in a gap between the cells below."""
    starts = [it.left + 1 for it in row[1:] if it.apart]
    return (
        len(starts) >= len(below) - 1 > 0
        and row[0].y - below[0].y < 2 * row[0].size
        and all(any(a.right < x < b.right for a, b in pairwise(below)) for x in starts)
        and not any(it.left + 2 < x < it.right for it in below for x in starts)
    )


def _may_end_a_cell(span: Span) -> bool:
    return not LIST_MARK.fullmatch(span.text) and not span.text.endswith(tuple("$£€¥(⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _is_justified(row: list[Span]) -> bool:
    """Whether the row is single words, with each space stretched to the same width."""
    if len(row) < 4 or 2 * sum(span.text.islower() for span in row) < len(row):
        return False
    gaps = [gap for a, b in pairwise(row) if (gap := b.left - a.right) > WORD_GAP * b.size]
    return len(gaps) > 2 and max(gaps) < 1.1 * min(gaps) and not any(" " in it.text for it in row)


def _joined(spans: list[Span]) -> Span:
    first = spans[0]
    parts = [first.text]
    for before, span in pairwise(spans):
        parts += _space(before, span), span.text
    if 2 * len(_RIGHT_TO_LEFT.findall(text := "".join(parts))) > len(text):
        text = "".join(reversed(parts))
    longest = max(spans, key=lambda span: len(span.text))
    right, order = max(span.right for span in spans), min(span.order for span in spans)
    return Span(text, first.left, right, longest.y, longest.size, order, spans[-1].end)


def _space(before: Span, span: Span) -> str:
    ends, gap = before.text[-1] + span.text[0], span.left - before.right
    if ends.isdecimal() and (abs(span.size - before.size) > 1 or gap < -0.3 * span.size):
        return " | "
    unspaced = JAPANESE_LETTER.search(ends)
    parted = gap > WORD_GAP * span.size or gap < -span.size
    return " " if span.spaced or (parted and not unspaced) else ""
