"""Rows of cells as text: a paragraph for each row, with its column names, to be cited alone."""

import re
import textwrap
from collections.abc import Iterator

from agents.sources.files.layout.tables import table_text
from agents.sources.files.readers import Reading
from agents.sources.files.readers.table.headers import NO_HEADER, Header, Sample, header_of
from agents.sources.files.readers.table.kinds import (
    VALUES,
    Kind,
    Row,
    column_kinds,
    filled,
    kind_of,
    unit_of,
)

SAMPLE_ROWS = 20
LONGEST_COLUMN_NAME = 200
_NO_TITLE = re.compile(r"(?i)```|\W*(?:exported|generated|updated|date|source|note)\b.{0,4}:")


class _Table:
    """A header, and the rows and notes that have been found under it so far."""

    def __init__(self, header: Header, sample: list[Row]) -> None:
        self.header = header
        self.sample = sample[len(header.rows) :]
        self.kinds = column_kinds(self.sample)
        self.used = sorted({column for row in sample for column in filled(row)})
        self.value_columns = [n for n, kind in enumerate(self.kinds) if kind in VALUES]
        self.entries: list[Row | str] = []

    def fits(self, row: Row) -> bool:
        """Whether the row has no words where the table has values, nor the reverse."""
        pairs = zip(map(kind_of, row), self.kinds, strict=False)
        return not any(Kind.WORDS in pair and not set(pair).isdisjoint(VALUES) for pair in pairs)

    def has_place_for(self, row: Row) -> bool:
        """Whether a row's only cell is a value, and not a note or the name of a section."""
        [column] = filled(row)
        return column > self.used[0] or (column in self.value_columns and self.fits(row))

    def may_end_at(self, row: Row, following: list[Row]) -> bool:
        """Whether the row may be another table's header, though nothing sets it apart."""
        words = []
        for column in self.value_columns:
            if column < len(row):
                if kind_of(row[column]) != Kind.WORDS:
                    return False
                words.append(row[column])
        if not self.entries or len(set(words)) < len(words):
            return False
        if any(map(str.islower, words)) and not any(map(str.islower, self.header.names)):
            return False  # Such as "Corra, closed, flooded".
        return len(words) > 1 or (bool(words) and not all(map(self.fits, following)))

    def goes_on_in(self, rows: list[Row]) -> bool:
        """Whether rows that are set apart from the table are more of it."""
        last = max(filled(row)[-1] for row in rows)
        if last > max(self.used[-1], len(self.header.names) - 1):
            return False
        if len(self.used) > 2 and last <= self.used[1]:
            return False  # Such as "Rows exported, 3".
        if self.value_columns:
            return 2 * sum(map(self.fits, rows)) >= len(rows) and not self._has_new_units(rows)
        seen = {pair for row in self.sample for pair in enumerate(row) if pair[1]}
        return not rows[1:] or not seen.isdisjoint(enumerate(rows[0]))

    def _has_new_units(self, rows: list[Row]) -> bool:
        """Whether the first row may be a header of figures, such as "Fund, 1Y, 3Y"."""
        own = {unit_of(cell) for cell in rows[0] if kind_of(cell) in VALUES}
        known = {unit_of(cell) for row in self.sample for cell in row if kind_of(cell) in VALUES}
        return bool(rows[1:] and own) and own.isdisjoint(known)

    def paragraphs(self) -> Iterator[str]:
        names = [_shortened(name) for name in self.header.names]
        labels = [f"{name.removesuffix(':')}: " if name else "" for name in names]
        yield from self._unspoken(names)
        unnamed: list[Row] = []
        for entry in self.entries:
            if isinstance(entry, list) and not self._is_named(entry):
                unnamed.append(entry)
                continue
            if unnamed:
                yield _grid(unnamed)
                unnamed = []
            yield entry if isinstance(entry, str) else _labelled(labels, entry)
        if unnamed:
            yield _grid(unnamed)

    def _unspoken(self, names: list[str]) -> Iterator[str]:
        """The parts of the header that no row will repeat as a label."""
        if not names:
            yield from map(_note, self.header.rows)
        rows = [entry for entry in self.entries if isinstance(entry, list)]
        for column, (name, whole) in enumerate(zip(names, self.header.names, strict=True)):
            if name != whole or (name and not any(any(row[column : column + 1]) for row in rows)):
                yield whole

    def _is_named(self, row: Row) -> bool:
        """Whether to label the row's cells.

        A cell too many or too few may have moved the others.
        """
        width = len(self.header.names)
        if len(row) == width or not width:
            return bool(width)
        if len(row) < width:
            return self.fits(row)
        extra = set(map(kind_of, row[width:]))
        is_a_remark = extra.isdisjoint(VALUES) and width - 1 in self.value_columns
        return not any(row[width:]) or (is_a_remark and self.fits(row))


def read_rows(rows: list[Row]) -> Reading:
    """The text of one sheet, which may hold titles, notes and several tables."""
    above: list[Row] = []
    tables: list[_Table] = []
    at, blank, label = 0, False, False
    while at < len(rows):
        row, table = rows[at], tables[-1] if tables else None
        if not (count := len(row) - row.count("")):
            at, blank = at + 1, True
            continue
        if table and (header := table.header.rows) and rows[at : at + len(header)] == header:
            at += len(header)
            continue
        found = table
        if table and count == 1 and not blank and table.used[1:]:
            found = table if table.has_place_for(row) else None
        elif not table or blank or label or table.may_end_at(row, rows[at + 1 : at + 2]):
            found = _table_at(rows, at, table, blank=blank, label=label)
        if found is None:
            table.entries.append(_note(row)) if table else above.append(row)
            at, label = at + 1, True
            continue
        if found is not table:
            tables.append(found)
        if found is table or not found.header.rows:
            found.entries.append(row)
        at += 1 if found is table else len(found.header.rows) or 1
        blank = label = False
    paragraphs = [*map(_note, above), *(it for table in tables for it in table.paragraphs())]
    is_titled = tables and above and len(filled(above[0])) == 1
    is_titled = is_titled and not _NO_TITLE.match(paragraphs[0])
    return Reading("\n\n".join(paragraphs), paragraphs[0] if is_titled else "")


def _table_at(
    rows: list[Row], at: int, current: _Table | None, *, blank: bool, label: bool
) -> _Table | None:
    """The table that a row belongs to, which may be a new one. None if the row is a note."""
    if len(own := filled(rows[at])) == 1:
        if single := _single_column(rows[at : at + 3], own):
            return single
        if current and own[0] > current.used[0] and kind_of(rows[at][own[0]]) in VALUES:
            return current
        if not own[0]:
            return None
    sample = _sample(rows, at)
    header = header_of(sample)
    if header is None or (len(own) == 1 and not header.rows):
        return None
    if sample.apart and len(header.rows) > 1:
        header = NO_HEADER
    table = _Table(header, sample.rows)
    if current is None:
        return table
    if header.proven:
        # With no blank row above it, "Support, Email, Phone" may be a row like the others.
        is_new = blank or len(rows[at]) != len(current.header.names)
        return table if is_new else _Table(NO_HEADER, sample.rows)
    if not (blank or label) or current.goes_on_in(sample.rows):
        return current
    is_new = len(table.used) > 2 and (bool(current.value_columns) or table.used != current.used)
    return table if is_new else _Table(NO_HEADER, sample.rows)


def _single_column(rows: list[Row], columns: list[int]) -> _Table | None:
    """The table that starts here, if the rows are a name with figures under it."""
    rows = [row for row in rows if any(row)]
    if not rows[1:] or any(filled(row) != columns for row in rows):
        return None
    name, value, *_ = (kind_of(row[columns[0]]) for row in rows)
    if (name, value) != (Kind.WORDS, Kind.FIGURE):
        return None
    return _Table(Header(rows[:1], rows[0], proven=True), rows)


def _sample(rows: list[Row], at: int) -> Sample:
    """The rows from here to the next gap. A gap straight after the first does not count."""
    taken, left, apart, ended = [rows[at]], filled(rows[at])[0], False, False
    for row in rows[at + 1 : at + 3 * SAMPLE_ROWS]:
        columns = filled(row)
        if not columns or (len(columns) == 1 and columns[0] <= left):
            apart |= not taken[1:]
            ended |= bool(taken[1:]) and not columns
        elif ended or len(taken) == SAMPLE_ROWS:
            return Sample(taken, apart, brief=ended)
        else:
            taken.append(row)
    return Sample(taken, apart, brief=False)


def _shortened(name: str) -> str:
    return textwrap.shorten(name, LONGEST_COLUMN_NAME, placeholder="…", break_long_words=False)


def _note(row: Row) -> str:
    return "; ".join(filter(None, row)).removeprefix("# ")


def _labelled(labels: list[str], row: Row) -> str:
    cells = [label + cell for label, cell in zip(labels, row, strict=False) if cell]
    return "; ".join([*cells, *filter(None, row[len(labels) :])]).removesuffix(".") + "."


def _grid(rows: list[Row]) -> str:
    """Rows with no names, each cell in its place. Each is laid out alone, as none is a header."""
    return "\n".join(table_text([row[: filled(row)[-1] + 1]]) for row in rows)
