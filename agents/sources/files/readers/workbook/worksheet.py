"""One sheet of a workbook, as the rows that a person sees."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from agents.sources.files.readers import UnreadableError
from agents.sources.files.readers.ooxml.elements import is_on
from agents.sources.files.readers.table.kinds import Row
from agents.sources.files.readers.workbook.styles import PLAIN_FONT, Style, plain, rich_text

MOST_CELLS = 30_000_000
"""Rows in use times columns in use."""

_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+):\$?([A-Z]{1,3})\$?(\d+)")
_NO_STYLE = Style()


class Shared(NamedTuple):
    """What all the sheets of a workbook refer to."""

    strings: list[str | Element]
    styles: dict[str, Style]
    is_uncalculated: bool
    """Whether its program left the formulas for Excel to work out, with 0 in their place."""


class Worksheet:
    def __init__(self, xml: IO[bytes], shared: Shared) -> None:
        self.omitted: set[str] = set()
        """Keys under `omitted` in the messages."""
        self._shared = shared
        self._cells: dict[int, dict[int, str]] = {}
        self._hidden_rows: set[int] = set()
        self._hidden_columns: list[range] = []
        self._merges: list[str] = []
        number = 0
        for row in self._row_elements(xml):
            number = int(row.get("r") or number + 1)
            self._add_row(number, row)

    def rows(self) -> list[Row]:
        """The visible rows, over the columns in use, with one blank row for each gap."""
        used = sorted(set[int]().union(*self._cells.values()))
        if len(used) * len(self._cells) > MOST_CELLS:
            raise UnreadableError("too_large")
        numbers = sorted(self._cells)
        for merge in filter(None, map(_RANGE.fullmatch, self._merges)):
            self._fill(merge, numbers, used)
        shown = [it for it in used if not any(it in span for span in self._hidden_columns)]
        if shown != used or not self._hidden_rows.isdisjoint(numbers):
            self.omitted.add("hidden_cells")
        rows: list[Row] = []
        for before, number in zip([0, *numbers], numbers, strict=False):
            cells = self._cells.pop(number)
            if number > before + 1:
                rows.append([])
            if number not in self._hidden_rows:
                rows.append([cells.get(column, "") for column in shown])
        return rows

    def _row_elements(self, xml: IO[bytes]) -> Iterator[Element]:
        """Each row as it is parsed. `iterparse` would take twice as long, with an event a cell."""
        builder = TreeBuilder()
        document = builder.start("document", {})
        parser = XMLParser(target=builder)
        while chunk := xml.read(16_384):
            parser.feed(chunk)
            if (rows := document.find("*/{*}sheetData")) is not None:
                yield from rows[:-1]
                del rows[:-1]
        parser.close()
        yield from document.iterfind("*/{*}sheetData/*")
        self._merges += [it.get("ref", "") for it in document.iterfind("*/{*}mergeCells/*")]
        self._hidden_columns = [
            range(int(it.attrib["min"]), int(it.attrib["max"]) + 1)
            for it in document.iterfind("*/{*}cols/*")
            if _is_hidden(it, "width")
        ]

    def _add_row(self, number: int, row: Element) -> None:
        value_tag, formula_tag = (row.tag.removesuffix("row") + name for name in "vf")
        cells, column = {}, 0
        for cell in row:
            place = cell.get("r")
            column = _column(place.rstrip("0123456789")) if place else column + 1
            if not len(cell):
                continue
            value = cell.findtext(value_tag, "")
            if cell[0].tag == formula_tag and self._lacks_result(cell, value):
                self.omitted.add("formulas")
                # The other cells of an array formula hold a bare 0. Merged with it, they are blank.
                if cell[0].get("t") == "array":
                    self._merges.append(cell[0].get("ref", ""))
            elif text := self._text(cell, value):
                cells[column] = text
        if cells:
            self._cells.setdefault(number, {}).update(cells)
        if _is_hidden(row, "ht"):
            self._hidden_rows.add(number)

    def _lacks_result(self, cell: Element, value: str) -> bool:
        if value == "0":
            return self._shared.is_uncalculated
        return not value and cell.get("t") not in ("str", "inlineStr")

    def _text(self, cell: Element, value: str) -> str:
        show, font, hides_text = self._shared.styles.get(cell.get("s", "0"), _NO_STYLE)
        kind = cell.get("t", "n")
        content: str | Element | None
        if kind == "inlineStr":
            content = cell.find("{*}is")
        elif not value:
            return ""
        elif kind == "n":
            content = show(float(value))
            hides_text = not content and float(value) != 0
        elif kind == "s":
            content = self._shared.strings[int(value)]
        elif kind == "b":
            content = "TRUE" if is_on(value) else "FALSE"
        elif kind == "d":
            content = re.sub(r"T00:00(:00(\.0+)?)?Z?$", "", value).replace("T", " ").strip()
        else:
            content = plain(value)
        if type(content) is str and font is PLAIN_FONT and not hides_text:
            return content
        is_cut = False
        if isinstance(content, Element):
            content, is_cut = rich_text(content, font)
        elif content:
            content, is_cut = "" if font.struck else font.placed(content).strip(), font.struck
        if is_cut or hides_text:
            self.omitted.add("hidden_cells")
        return "" if hides_text else content or ""

    def _fill(self, merge: re.Match[str], numbers: list[int], used: list[int]) -> None:
        """Repeats a merged cell over its rows and columns, unless it is a title or a note."""
        left, top, right, bottom = _corners(merge)
        first_row = self._cells.get(top, {})
        text = first_row.get(left, "")
        columns = used[bisect_left(used, left) : bisect_right(used, right)]
        rows = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        is_title = left == used[0] < right and first_row.keys() <= set(columns) if used else False
        for number in rows:
            self._cells[number].update(dict.fromkeys(columns, "" if is_title else text))
        if text:
            first_row[left] = text


def _is_hidden(row_or_column: Element, size: str) -> bool:
    return is_on(row_or_column.get("hidden")) or float(row_or_column.get(size) or 1) == 0


def _corners(cells: re.Match[str]) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of a range such as B2:C9."""
    return _column(cells[1]), int(cells[2]), _column(cells[3]), int(cells[4])


@lru_cache(1024)
def _column(letters: str) -> int:
    """A column's number: A is 1."""
    number = 0
    for letter in letters[:3].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
