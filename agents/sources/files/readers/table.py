"""CSV and TSV, as one paragraph a row, so that a row can be cited alone."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from agents.sources.files.decoding import decoded
from agents.sources.files.readers import LARGEST_FILE, Reading

SAMPLE_ROWS = 100
LONGEST_COLUMN_NAME = 200

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?\n')

csv.field_size_limit(LARGEST_FILE)


def read_table(content: bytes) -> Reading:
    text = decoded(content)
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max("\t;,|", key=lambda separator: _even_rows(text, separator))
    rows = list(_rows(text, separator))
    start = _header_row(rows[:SAMPLE_ROWS])
    if len(rows) <= start + 1:
        return Reading("\n\n".join(_labelled([], row) for row in rows))
    titles, names = rows[:start], rows[start]
    # A title, or a label and its value, sits in the first two cells. Groups of columns do not.
    if titles and any(titles[-1][2:]):
        names = _grouped(titles.pop(), names)
    names = [name[:LONGEST_COLUMN_NAME] for name in names]
    above = [" ".join(filter(None, row)) for row in titles]
    below = [_labelled(names, row) for row in rows[start + 1 :] if row != rows[start]]
    return Reading("\n\n".join(above + below), above[0] if above else "")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
        if any(cells := [" ".join(cell.split()) for cell in row]):
            yield cells


def _even_rows(text: str, separator: str) -> int:
    """How many rows the separator cuts to one width. `csv.Sniffer` is misled by a title row."""
    widths = Counter(map(len, itertools.islice(_rows(text, separator), SAMPLE_ROWS)))
    return max((rows for width, rows in widths.items() if width > 1), default=0)


def _header_row(rows: list[list[str]]) -> int:
    """The index of the first row that is as full as most. A header's first cell may be blank."""
    filled = [1 + sum(map(bool, row[1:])) for row in rows]
    usual = Counter(count for count in filled if count > 1).most_common(1)
    return next(n for n, count in enumerate(filled) if count >= usual[0][0]) if usual else 0


def _grouped(groups: list[str], names: list[str]) -> list[str]:
    """Column names, each after its group's. A merged cell is saved as its text, then blanks."""
    cells = (cell[:LONGEST_COLUMN_NAME] for cell in groups + [""] * len(names))
    spread: Iterator[str] = itertools.accumulate(cells, lambda last, cell: cell or last)
    return [f"{group} {name}".strip() for group, name in zip(spread, names, strict=False)]


def _labelled(names: list[str], row: list[str]) -> str:
    cells = zip(itertools.chain(names, itertools.repeat("")), row, strict=False)
    line = "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)
    return line.removesuffix(".") + "."
