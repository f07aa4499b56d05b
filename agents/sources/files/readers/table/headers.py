"""Finds a table's header among its first rows. In doubt, the columns get no names."""

import re
from itertools import pairwise, zip_longest
from statistics import median_low
from typing import NamedTuple

from agents.sources.files.readers.table.kinds import (
    VALUES,
    Kind,
    Row,
    column_kinds,
    filled,
    kind_of,
)

DEEPEST_HEADER = 4

_RUNS = re.compile(r"(\d+)|[^\W\d]+")
_CODE = re.compile(r"\d|\w@\w|://")
_UNIT = re.compile(r"[(（\[].*[)）\]]|%|")


class Sample(NamedTuple):
    """The first rows of a table, without blank rows and notes."""

    rows: list[Row]
    apart: bool
    """Whether a blank row or a note follows the first row."""
    brief: bool
    """Whether these are all the rows, and another table follows."""


class Header(NamedTuple):
    rows: list[Row]
    names: list[str]
    """Each column's name. Empty if it is unclear which columns the header stands over."""
    proven: bool = False
    """Whether the header has words over figures, and is not one by its place alone."""


NO_HEADER = Header([], [])


def header_of(sample: Sample) -> Header | None:
    """The header that the sample opens with, or None if its first row is only a note."""
    first, *below = rows = sample.rows
    if not below:
        return NO_HEADER
    if _is_a_note(sample):
        return None
    for depth in range(min(DEEPEST_HEADER, len(below)), 1, -1):
        top, body = rows[:depth], rows[depth:]
        if all(_stacked(*pair) for pair in pairwise(top)) and all(
            _proof(row, body) > 0 for row in top
        ):
            return Header(top, _joined(top), proven=True)
    if (proof := _proof(first, below)) < 0:
        return NO_HEADER
    if len(filled(first)) == 2 and (
        _proof(below[0], below[1:]) > 0 or (not proof and sample.brief)
    ):
        return NO_HEADER  # It may as well be a label and its value, such as "Author, Ann".
    return Header([first], _aligned(first, below), proven=proof > 0)


def _is_a_note(sample: Sample) -> bool:
    """Whether the first row is a line above the table, such as "Exported, 2024-05-01"."""
    first, second, *rest = sample.rows
    own, next_ = filled(first), filled(second)
    usual = median_low(len(filled(row)) for row in (second, *rest))
    proof = _proof(second, rest)
    if len(own) == 1:
        return usual > 2 or own[0] != next_[-1] or proof > 0 or _proof(first, [second, *rest]) <= 0
    if proof > 0 and sample.apart:
        return True
    if own[0] != next_[0] or first[own[0]] == second[own[0]] or len(own) >= usual:
        return False
    if proof > 0:
        return column_kinds(rest)[own[0] :][:1] != [Kind.FIGURE] or own[-1] - own[0] == 1
    if len(own) == 2 and rest and _proof(first, [second, *rest]) <= 0:
        return usual > 3 or len(first) == len(second) or sample.apart
    return False


def _proof(row: Row, below: list[Row]) -> int:
    """Above 0 if the row reads as names for the rows below, and below 0 if it reads as data."""
    if Kind.FIGURE in map(kind_of, row):
        return -1
    body = [other for other in below if other != row]
    names = periods = data = 0
    columns = zip_longest(*body, fillvalue="")
    for cell, column, holds in zip(row, columns, column_kinds(body), strict=False):
        if (kind := kind_of(cell)) == Kind.PERIOD:
            periods += holds != Kind.PERIOD
            data += holds == Kind.PERIOD
        elif kind == Kind.WORDS and holds in VALUES:
            names += 1
        elif kind == Kind.WORDS:
            data += _is_like(cell, column)
        elif cell and row[0] and holds in VALUES:
            data += 1
    # One year among words is as likely to be a count, or a date in a note.
    if names or periods > 1 or not row[0]:
        names += periods
    else:
        data += periods
    if not names:
        return -(data + len(below) - len(body))
    return names - data or -1


def _is_like(cell: str, column: tuple[str, ...]) -> bool:
    """Whether the cell is one of the column's values, or has their form, as B12 has that of A7."""
    if cell in column:
        return True
    if cell.endswith((":", "：")):
        return column[0].endswith(cell[-1])
    return bool(_CODE.search(cell)) and _form(cell) == _form(column[0])


def _form(cell: str) -> str:
    return _RUNS.sub(lambda run: "0" if run[1] else "a", cell)


def _stacked(upper: Row, lower: Row) -> bool:
    """Whether two rows look like one header: groups over names, or names over units."""
    left = min(filled(upper)[0], filled(lower)[0])
    (corner, above), *others = list(zip_longest(upper, lower, fillvalue=""))[left:]
    return (
        above in ("", corner)
        or any(name and not group for group, name in others)
        or any(one and one == other for one, other in pairwise(upper))
        or all(_UNIT.fullmatch(name) for _, name in others)
    )


def _joined(rows: list[Row]) -> list[str]:
    """Each column's name, after those of its groups."""
    spread = [*(_spread(*pair) for pair in pairwise(rows)), rows[-1]]
    names = []
    for parts in zip_longest(*spread, fillvalue=""):
        name = ""
        for part in dict.fromkeys(it for it in parts if it.strip("-–—")):
            runs_on = name[-1:].isdigit() and not (part[0].isalpha() or part[0] in "(（")
            name += f", {part}" if runs_on else f" {part}"
        names.append(name.strip())
    return names


def _spread(groups: Row, names: Row) -> Row:
    """Each group over all of its columns. CSV has a merged cell as its text, then blanks."""
    if any(one and one == other for one, other in pairwise(groups)):
        return groups
    starts = filled(groups)
    # Nothing marks the end of the last group, so it gets no more columns than another has.
    widest = max((end - start for start, end in pairwise(starts)), default=1)
    spread = groups + [""] * (len(names) - len(groups))
    for column in range(1, min(len(names), starts[-1] + max(widest, 2))):
        if not spread[column] and names[column] and names[column - 1]:
            spread[column] = spread[column - 1]
    return spread


def _aligned(header: Row, body: list[Row]) -> list[str]:
    """The names by column. There are none if the header is short, as it may lack either end."""
    longer = [row for row in body if filled(row)[-1] >= len(header)]
    return header if 2 * len(longer) <= len(body) else []
