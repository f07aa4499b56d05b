"""The unit and scale that a table gives its cells: in a header, a row's label or a note."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from agents.editorial.figures.lines import narrowed
from agents.editorial.figures.meanings import Amount, Unit
from agents.editorial.figures.numerals import numeral_at, tidy
from agents.editorial.figures.units import BARE, COUNT, CURRENCY_SIGN, METRES, is_money, unit_after

LONGEST_LABEL = 120
LONGEST_ROW = 3000
# It is comparable only with a bare number: the 13.4 under "$m" is not $13.4.
AS_PRINTED = Unit("as printed")

_ROW = r"(?:\||[^\n:]{1,80}+: (?=.{0,300}?; [^:;\n]{1,80}+: |\W?\d[\d,.]*+\W{0,2}$)).*+"
_TABLE = re.compile(rf"(?m)^(?:{_ROW}\n*+)++")
_GRID = re.compile(r"(?m)^(\|.*+)\n(?:\|[-:| ]++\n)?(?=(\|.*+))(?:\|.*+\n?)++")
_FIRST_CELL = re.compile(rf"\|?([^|;\n]{{0,{LONGEST_LABEL}}})")
_ASIDE = re.compile(r"(?:\bper\b|/|,? (?:except|unless)|、)[^()]*|[*.。|]+(?= |$)")
_MEASURE = re.compile(
    rf"(?:\(|単位[: ] ?|\bin |(?:^|[ _])(?={CURRENCY_SIGN}))"
    rf"(?=(?:in )?(?P<sign>{CURRENCY_SIGN}(?![a-z]{{3}}))?,? ?(?:in )?"
    r"(?P<scale>['’]?000|thousand|[mb]illion|trillion|[mb]n|[十百千]?[万億兆]|千|(?(sign)[kmb]|k))?"
    r"(?(scale)s?(?![a-z])(?: of)?) ?(?P<unit>[^()]{0,20}?)\)?$)"
)
_UNSCALED = re.compile(r"(?i)\bper\b|\byear\b(?!:)|[%％率]|[当あ]たり|^年度?$")


class Measure(NamedTuple):
    units: tuple[Unit, ...]
    scale: float
    is_shared: bool = False
    """It is given for a whole row or table, where some cells may be counts."""

    def amounts(self, cell: Amount) -> list[Amount]:
        """What a cell means. A bare number may still be quoted as it is printed."""
        if cell.unit != BARE:
            return [cell._replace(value=tidy(cell.value * self.scale))]
        found = [Amount(tidy(cell.value * self.scale), unit) for unit in self.units]
        if self.scale == 1 and not is_money(self.units[0]):
            # A short word is not surely a unit: "(min)" may be the least, and "(m)" millions.
            millions = [Amount(tidy(cell.value * 1e6), BARE)] if METRES in self.units else []
            return [*found, *millions, cell]
        may_count = self.is_shared and is_money(self.units[0])
        return [*found, Amount(cell.value, COUNT if may_count else AS_PRINTED)]


class Headers:
    def __init__(self, text: str) -> None:
        self._text = text
        self._grids = [
            (it.start(), it.end(1), it.end(), _columns(it)) for it in _GRID.finditer(text)
        ]
        self._notes = [
            (*table.span(), note) for table in _TABLE.finditer(text) if (note := _note(table))
        ]

    def measure_at(self, at: int) -> Measure | None:
        """The measure of the cell here. Its column's comes first, then its row's, then a note's."""
        text, label = self._text, ""
        line = text.rfind("\n", max(at - LONGEST_ROW, 0), at) + 1
        if not line and at > LONGEST_ROW:
            line = at
        if text[line] != "|":
            before = text[max(line, at - LONGEST_LABEL) : at]
            label = before.rpartition(": ")[0].rpartition("; ")[2]
        elif grid := bisect_right(self._grids, at, key=lambda it: it[0]):
            _, body, end, columns = self._grids[grid - 1]
            if at < body:
                return None
            if at < end and (column := text.count("|", line, at)) < len(columns):
                label = columns[column]
        if measure := _measure(label):
            return measure
        row = first[1] if (first := _FIRST_CELL.match(text, line, at)) else ""
        measure = _measure(row) if row.endswith((")", "）", ") ", "） ")) else None
        if not measure and (note := bisect_right(self._notes, at, key=lambda it: it[0])):
            _, end, noted = self._notes[note - 1]
            if at < end and not _UNSCALED.search(label) and not _UNSCALED.search(row):
                measure = noted
        return measure and measure._replace(is_shared=True)


def _columns(grid: re.Match[str]) -> list[str]:
    """Each column's header. Accounts may give the unit in a second row."""
    first, second = ([cell.strip() for cell in row.split("|")] for row in grid.groups())
    return [
        below if _measure(below) else above
        for above, below in zip(first, second + [""] * len(first), strict=False)
    ]


def _note(table: re.Match[str]) -> Measure | None:
    """The measure in a short line over the table, or in one under it that opens no other table."""
    text, (start, end) = table.string, table.span()
    lines = []
    for line in [*filter(None, text[max(start - 400, 0) : start].split("\n"))][:-4:-1]:
        if _TABLE.match(line):
            break
        lines.append(line)
        if line.startswith("#"):
            break
    under, _, rest = text[end : end + 400].partition("\n")
    if not under.startswith("#") and not _TABLE.search(rest):
        lines.append(under)
    measures = ((line, _measure(line)) for line in lines if len(line) <= LONGEST_LABEL)
    return next((it for line, it in measures if it and (it.scale > 1 or "単位" in line)), None)


@lru_cache(maxsize=1024)
def _measure(label: str) -> Measure | None:
    """The measure that a label ends with, as in "Spend ($m)", "Revenue €" and 単位：百万円."""
    plain = _ASIDE.sub("", narrowed(label[-LONGEST_LABEL:]).lower()).strip()
    for found in _MEASURE.finditer(plain):
        sign, word, unit = found.group("sign", "scale", "unit")
        units, end = unit_after(f" {sign or unit}", 0)
        if unit and not (sign or end > len(unit) or (word and units)):
            continue
        if sign and unit and not unit_after(unit, 0)[0]:
            continue
        size = "k" if word and word.endswith("000") else word or ""
        if (units or word) and (one := numeral_at(f"1{size}", 0, money=True)):
            return Measure(tuple(units or [BARE]), one.values[0])
    return None
