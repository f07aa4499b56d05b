"""A table as lines of text, in which each cell keeps its row and its column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agents.sources.files.readers import UnreadableError

LONGEST_PART = 3000
"""A longer table is cut into parts that each repeat the header, since a passage may be one part."""
LONGEST_REPEATED = 300
MOST_CELLS = 2_000_000

_LINE_BREAK = re.compile(r"\n\s*+(?:- |#+ )?")
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)\W?\d[\d,. ]*%?")


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def table_text(rows: Sequence[Sequence[str]]) -> str:
    """A line for each row, as in `| Aber |  | 48 |`. The first row is the header."""
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    if not rows:
        return ""
    width = max(map(len, rows))
    if width * len(rows) > MOST_CELLS:
        raise UnreadableError("too_large")
    header, *lines = (
        f"| {' | '.join([*map(_one_line, row), *[''] * (width - len(row))])} |" for row in rows
    )
    repeats = len(header) <= LONGEST_PART / 3 and not any(map(_AMOUNT.fullmatch, rows[0]))
    parts, length = [[header]], len(header)
    for line in lines:
        if repeats and length + len(line) > LONGEST_PART and len(parts[-1]) > 1:
            parts.append([header])
            length = len(header)
        parts[-1].append(line)
        length += len(line) + 1
    return "\n\n".join(map("\n".join, parts))


def unmerged(rows: Iterable[Sequence[Cell]]) -> Iterator[list[str]]:
    """The rows, with a merged cell's text in each place that it covers."""
    above: dict[int, Cell] = {}
    count = 0
    for cells in rows:
        placed = {at: it._replace(rows=it.rows - 1) for at, it in above.items() if it.rows > 1}
        # A cell that is alone in its row is a heading within the table, and is said once.
        alone, at = len(cells) == 1 and not placed, 0
        for cell in cells:
            while at in placed:
                at += 1
            once = alone or len(cell.text) > LONGEST_REPEATED
            for n in range(cell.columns):
                placed[at + n] = cell._replace(text="") if once and n else cell
            at += cell.columns
            if count + at > MOST_CELLS:
                raise UnreadableError("too_large")
        row = [placed[at].text if at in placed else "" for at in range(max(placed, default=-1) + 1)]
        count += len(row)
        yield row
        above = {
            at: it._replace(text="〃") if len(it.text) > LONGEST_REPEATED else it
            for at, it in placed.items()
        }


def _one_line(cell: str) -> str:
    """A cell's lines, list items or inner table, parted by signs that cannot stand in a number."""
    if "\n" in cell or "|" in cell:
        lines = (line.strip("| ") for line in _LINE_BREAK.split(f"\n{cell}"))
        cell = "; ".join(filter(None, lines)).replace("|", "¦")
    return cell.strip()
