"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from agents.sources.files.decoding import decoded
from agents.sources.files.readers import LARGEST_FILE, Reading, UnreadableError
from agents.sources.files.readers.table.decimal_commas import rewrite_decimal_commas
from agents.sources.files.readers.table.kinds import Row, one_line
from agents.sources.files.readers.table.lines import read_rows

SAMPLE_LINES = 100

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*')
_COMMA_IN_NUMBER = re.compile(r"(?<=\d),(?=\d)")
_ONE_NUMBER = re.compile(r"[-+$€£¥]?[\d.]+(?:,\d+|(?:,\d{3})+(?:\.\d+)?)? ?[%€]?\s*|\s*")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')

csv.field_size_limit(LARGEST_FILE)


def read_table(content: bytes) -> Reading:
    lines = [f"{line}\n" for line in decoded(content).split("\n")]
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        lines, separator = lines[1:], hint[1]
    else:
        separator = _separator(lines[:SAMPLE_LINES])
    rows = list(_rows(lines, separator))
    if not any(map(any, rows[1::2])):
        rows = rows[::2]  # Some programs end each line twice on Windows.
    rewrite_decimal_commas(rows, separator)
    return read_rows(rows)


def _separator(lines: list[str]) -> str:
    """The mark that cuts most lines to one width. `csv.Sniffer` is misled by a title row."""
    if "," not in lines[0] and all(map(_ONE_NUMBER.fullmatch, lines[1:])):
        return ";"
    lines = [_COMMA_IN_NUMBER.sub("", it) if ";" in it or "\t" in it else it for it in lines]

    def even_rows(separator: str) -> int:
        widths = Counter(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        return max((rows for width, rows in widths.items() if width > 1), default=0)

    return max("\t;,|", key=even_rows)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for row in reader:
        written, start = lines[start : reader.line_num], reader.line_num
        if '"' in written[0]:
            row = _checked(row, written, separator)
        yield list(map(one_line, row))


def _checked(row: Row, written: list[str], separator: str) -> Row:
    """A row that has quotation marks, unless one that was left open has swallowed other cells."""
    if any("\n" in cell or '"' in cell for cell in row):
        row = _strictly(written, separator) or _leniently(row, separator)
        # Two stray marks, such as ditto marks, make a valid cell out of the rows between them.
        widths = {line.count(separator) - line.count(f"{separator} ") + 1 for line in written}
        if written[1:] and len(widths) == 1 and widths.pop() >= max(len(row), 3):
            raise UnreadableError("open_quote")
    return [text[1] if (text := _KEPT_AS_TEXT.fullmatch(cell)) else cell for cell in row]


def _strictly(written: list[str], separator: str) -> Row | None:
    """The row, if its quotation marks pair up, with those inside a cell doubled or escaped."""
    tidied = [re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line) for line in written]
    for escape in (None, "\\"):
        reader = csv.reader(
            tidied, delimiter=separator, skipinitialspace=True, escapechar=escape, strict=True
        )
        try:
            return next(reader)
        except csv.Error:
            continue
    return None


def _leniently(row: Row, separator: str) -> Row:
    """A row with a cell such as `"Big" ships`, which does no harm while it stays in its place."""
    if any("\n" in cell or (separator in cell and '"' in cell) for cell in row):
        raise UnreadableError("open_quote")
    return row
