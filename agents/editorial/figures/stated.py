"""The figures that a source states, indexed to answer whether it bears out a claimed one."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator

from agents.editorial.figures.hedges import contradicts, honest_range, last_place
from agents.editorial.figures.implied import implied_dates
from agents.editorial.figures.meanings import (
    Amount,
    Date,
    Figure,
    Hedge,
    Meaning,
    Sign,
    Unit,
    Years,
)
from agents.editorial.figures.numerals import tidy
from agents.editorial.figures.scanning import figures_in
from agents.editorial.figures.signs import opposed
from agents.editorial.figures.units import BARE, COUNT, PERCENT, POINTS

# How far a converted figure may be off, as 3.1 miles is from 5 km.
CONVERSION_ERROR = 0.02

_QUARTERS = ("Q1", "Q2", "Q3", "Q4")
_PERCENT_HEADER = re.compile(
    r"(?i)(?<![\d\s]) ?[(（_ ](?:%|％|percent|pct)|(?:^|[|,\t]) ?(?:%|percent)", re.M
)
_CELL_BEFORE = re.compile(r"(?:[|,\t\n]|: ) *$")
_CELL_AFTER = re.compile(r" *(?:[|,;\t\r\n]|\.?$)", re.M)
_UNIT_IN_HEADER = re.compile(
    r"[(（](?:in )?([A-Z]{0,2}[$€£¥]|[A-Z]{3}\b)? ?([^()（）]{0,20})[)）]: $"
)
# Version 2.4.0 is commonly called 2.4.
_RELEASE = re.compile(r"\d+\.\d+(?=\.\d+$)")
_MAY_BE_SEVERAL = re.compile(r"\d+(?:[ ,/]\d+(?:\.\d+)?)+")


class StatedFigures:
    def __init__(self, text: str) -> None:
        self._exact: set[Meaning] = set()
        self._named: set[float] = set()
        self._wordings: dict[Unit, dict[float, set[tuple[Hedge, Sign]]]] = defaultdict(
            lambda: defaultdict(set)
        )
        self._firsts: dict[Unit | type, int] = {}
        self._has_percent_column = bool(_PERCENT_HEADER.search(text))
        figures = figures_in(text)
        for figure in figures:
            self._firsts.setdefault(_kind(figure), figure.start)
            for meaning in (*figure.meanings, *self._as_cells(text, figure)):
                self._add(meaning, figure)
        for date in implied_dates(text, figures):
            self._exact |= {date, date._replace(day=0)}
        self._values = {unit: sorted(values) for unit, values in self._wordings.items()}

    def bears_out(self, figure: Figure) -> bool:
        first = figure.meanings[0]
        # 2019 is never a rounding, though 2000 may be.
        hedge = Hedge.NONE if isinstance(first, Date) and first.year % 100 else figure.hedge
        return any(self._has(meaning, hedge, figure.sign) for meaning in figure.meanings)

    def has_in_a_name(self, figure: Figure) -> bool:
        """Whether the source has the number in a name, as iPhone15 has that of "iPhone 15"."""
        first = figure.meanings[0]
        return isinstance(first, Amount) and first.value in self._named

    def first_like(self, figure: Figure) -> int | None:
        """Where the source first gives a figure of the same kind."""
        return self._firsts.get(_kind(figure), min(self._firsts.values(), default=None))

    def _add(self, meaning: Meaning, figure: Figure) -> None:
        if isinstance(meaning, Date):
            self._exact |= _coarser(meaning)
        elif not isinstance(meaning, Amount):
            self._exact.add(meaning)
            if release := _RELEASE.match(str(meaning)):
                self._exact.add(Amount(float(release[0]), BARE))
        elif figure.in_a_name:
            self._named.add(meaning.value)
        elif isinstance(figure.meanings[0], Date) and meaning.unit == BARE:
            # Probably a year, so it is no ground for "about 2,000".
            self._exact.add(meaning)
        else:
            spelt = [round(meaning.value), round(meaning.value, 1)] if meaning.fraction else []
            for value in (meaning.value, *spelt):
                self._wordings[meaning.unit][value].add((figure.hedge, figure.sign))

    def _as_cells(self, text: str, figure: Figure) -> Iterator[Meaning]:
        """Meanings in a table: "12,500" may be two cells, and a header may hold the unit."""
        amount = figure.meanings[0]
        if not isinstance(amount, Amount) or amount.unit != BARE:
            return
        if not _CELL_BEFORE.search(text, max(figure.start - 4, 0), figure.start):
            return
        if not _CELL_AFTER.match(text, figure.end):
            return
        if header := _UNIT_IN_HEADER.search(text, max(figure.start - 32, 0), figure.start):
            for spelt_out in figures_in(f"{header[1] or ''}{amount.value:f} {header[2]}")[:1]:
                yield from spelt_out.meanings
        values = [amount.value]
        if text[figure.start - 1] == "," and (
            cells := _MAY_BE_SEVERAL.fullmatch(text, figure.start, figure.end)
        ):
            values += map(float, re.split("[ ,/]", cells[0]))
        for value in values:
            yield Amount(value, BARE)
            if self._has_percent_column:
                yield Amount(value, PERCENT)

    def _has(self, meaning: Meaning, hedge: Hedge, sign: Sign) -> bool:
        if isinstance(meaning, Amount):
            if meaning.unit in (BARE, COUNT) and Amount(meaning.value, BARE) in self._exact:
                return True  # The source's 2000 was taken for a year.
            units = (unit for unit in self._values if _comparable(unit, meaning.unit))
            return any(self._has_in(unit, meaning, hedge, sign) for unit in units)
        if isinstance(meaning, Years) and meaning not in self._exact:
            years = range(meaning.first, meaning.last + 1)
            return any(Date(year) in self._exact for year in years)
        if meaning in _QUARTERS and self._exact.isdisjoint(_QUARTERS):
            # The source may put it another way, such as "the three months to June".
            return True
        return meaning in self._exact

    def _has_in(self, unit: Unit, amount: Amount, hedge: Hedge, sign: Sign) -> bool:
        low, high = honest_range(amount, hedge)
        if unit.dimension == amount.unit.dimension:
            ratio = amount.unit.size / unit.size
            error = min(last_place(amount.value) / 2, amount.value * CONVERSION_ERROR)
            if tidy(math.log10(ratio)).is_integer():
                error = 0
            low, high = (low - error) * ratio, (high + error) * ratio
        values = self._values[unit]
        return any(
            not opposed(sign, its_sign)
            and not (values[at] == amount.value and contradicts(hedge, its_hedge))
            for at in range(bisect_left(values, tidy(low)), bisect_right(values, tidy(high)))
            for its_hedge, its_sign in self._wordings[unit][values[at]]
        )


def _kind(figure: Figure) -> Unit | type:
    first = figure.meanings[0]
    return first.unit if isinstance(first, Amount) else type(first)


def _comparable(one: Unit, other: Unit) -> bool:
    """Whether the units can match. A bare number may have any unit but per cent."""
    if one.dimension == other.dimension:
        return one.variety == other.variety or not (one.variety and other.variety)
    return BARE in (one, other) and not {one, other} & {PERCENT, POINTS}


def _coarser(date: Date) -> set[Meaning]:
    year, month, day = date
    return {date, Date(year, month), Date(year), Date(0, month, day), Date(0, month), Date(day=day)}
