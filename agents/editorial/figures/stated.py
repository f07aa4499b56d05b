"""The figures that a source states, indexed to answer whether it bears out a claimed one."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from agents.editorial.figures.headers import Headers
from agents.editorial.figures.hedges import contradicts, honest_range, last_place
from agents.editorial.figures.implied import implied_dates
from agents.editorial.figures.lines import narrowed
from agents.editorial.figures.marks import without_marks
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
from agents.editorial.figures.names import REFERENCE
from agents.editorial.figures.numerals import tidy
from agents.editorial.figures.references import references
from agents.editorial.figures.scanning import figures_in
from agents.editorial.figures.signs import opposed
from agents.editorial.figures.units import BARE, COUNT, PERCENT, POINTS, is_money, unit_after
from agents.editorial.long_texts import lazy_property

# How far a converted figure may be off, as 3.1 miles is from 5 km.
CONVERSION_ERROR = 0.02

_QUARTERS = ("Q1", "Q2", "Q3", "Q4")
_PERCENT_HEADER = re.compile(
    r"(?i)(?<![\d\s]) ?[(（_ ](?:%|％|percent|pct)|(?:^|[|,\t]) ?(?:%|percent)", re.M
)
# A header may stand beside a year, but not beside another number.
_NUMBER_BEFORE = re.compile(r"\d(?<![12]\d{3})[\s|,;]*\Z")
_CELL_BEFORE = re.compile(r"(?:[|,\t\n]|: ) *\(?$")
_CELL_AFTER = re.compile(r"\)? *(?:[|,;\t\r\n]|\.?$)", re.M)
_DOTTED = re.compile(r"\d{1,30}(?:\.\d{1,5}){1,5}")
_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,5})?")
_ITEM = re.compile(r"\d{1,3}\.\Z")
_MAY_BE_SEVERAL = re.compile(r"\d+(?:[ ,/]\d+(?:\.\d+)?)+")


class StatedFigures:
    def __init__(self, text: str) -> None:
        self._text = text
        self._exact: set[Meaning] = set()
        self._named: set[float] = set()
        self._references: dict[float, set[str]] = defaultdict(set)
        self._headers = Headers(text)
        self._wordings: dict[Unit, dict[float, set[tuple[Hedge, Sign]]]] = defaultdict(
            lambda: defaultdict(set)
        )
        self._firsts: dict[Unit | type, int] = {}
        figures = self._read(self._without_references(text))
        for date in set(implied_dates(text, figures)):
            self._exact |= {date, date._replace(day=0)}
        self._take(figures)

    def _read(self, text: str) -> list[Figure]:
        return figures_in(text)

    def _take(self, figures: Sequence[Figure]) -> None:
        for figure in figures:
            self._firsts.setdefault(_kind(figure), figure.start)
            for meaning in self._as_a_cell(self._text, figure) or figure.meanings:
                self._add(meaning, figure)
        self._values = {unit: sorted(values) for unit, values in self._wordings.items()}

    def bears_out(self, figure: Figure) -> bool:
        if figure.subject and figure.subject not in self._text:
            return True
        first = figure.meanings[0]
        # 2019 is never a rounding, though 2000 may be.
        hedge = Hedge.NONE if isinstance(first, Date) and first.year % 100 else figure.hedge
        return any(self._has(meaning, hedge, figure.sign) for meaning in figure.meanings)

    def has_in_a_name(self, figure: Figure, name: str) -> bool:
        """Whether the source has the number in a name or a version, or in a reference by `name`."""
        return any(
            self._is_named(it.value, name) if isinstance(it, Amount) else self._has_version(it)
            for it in figure.meanings
            if isinstance(it, Amount | str)
        )

    def first_like(self, figure: Figure) -> int | None:
        """Where the source first gives a figure of the same kind."""
        return self._firsts.get(_kind(figure), min(self._firsts.values(), default=None))

    def _is_named(self, number: float, name: str) -> bool:
        found = self._references.get(number, ())
        return number in self._named or any(
            name == REFERENCE or (name and name.lower() in it) for it in found
        )

    def _without_references(self, text: str) -> str:
        """The text with its references blanked. They are kept by their numbers."""
        kept, done = [], 0
        for start, end in references(narrowed(text)):
            reference = text[start:end].lower()
            for number in _NUMBER.findall(reference):
                self._references[float(number)].add(reference)
            # An item's number may be its rank, unless it numbers an encyclopaedia's note.
            if (item := _ITEM.search(text, start, end)) and text[end : end + 2] not in (" ^", " ↑"):
                self._exact.add(item[0])
            kept += [text[done:start], "\0" * (end - start)]
            done = end
        return "".join([*kept, text[done:]])

    def _has_version(self, number: str) -> bool:
        """Whether it is there as it is spelt or, as for v2, as a plain number."""
        major, _, rest = number.partition(".")
        if major.isdecimal() and not rest.strip("0."):
            whole = Amount(float(major), BARE)
            if whole.value in self._named or whole.value in self._wordings.get(BARE, ()):
                return True
        return number in self._versions

    @lazy_property
    def _has_percent_column(self) -> bool:
        return any(
            not _NUMBER_BEFORE.search(self._text, max(it.start() - 8, 0), it.start())
            for it in _PERCENT_HEADER.finditer(self._text)
        )

    @lazy_property
    def _versions(self) -> set[str]:
        text = narrowed(self._text).lower()
        dotted = (it for it in _DOTTED.finditer(text) if unit_after(text, it.end())[1] == it.end())
        return {name for number in {it[0] for it in dotted} for name in _names_of(number)}

    def _add(self, meaning: Meaning, figure: Figure) -> None:
        if isinstance(meaning, Date):
            self._exact |= _coarser(meaning)
        elif not isinstance(meaning, Amount):
            self._exact |= _names_of(meaning) if isinstance(meaning, str) else {meaning}
            if isinstance(meaning, str) and meaning.partition(".")[0].isdecimal():
                self._named.add(float(meaning.partition(".")[0]))
        elif figure.in_a_name:
            self._named.add(meaning.value)
        elif isinstance(figure.meanings[0], Date) and meaning.unit == BARE:
            # Probably a year, so it is no ground for "about 2,000".
            self._exact.add(meaning)
        else:
            spelt = [round(meaning.value), round(meaning.value, 1)] if meaning.fraction else []
            for value in (meaning.value, *spelt):
                self._wordings[meaning.unit][value].add((figure.hedge, figure.sign))

    def _as_a_cell(self, text: str, figure: Figure) -> Sequence[Meaning]:
        """Meanings in a table: "12,500" may be two cells, and a header may hold the unit."""
        amounts = [it for it in figure.meanings if isinstance(it, Amount)]
        if not amounts or figure.scale > 1:
            return ()
        unit = amounts[0].unit
        if not (unit == BARE or is_money(unit)) or not _CELL_AFTER.match(text, figure.end):
            return ()
        if not _CELL_BEFORE.search(text, max(figure.start - 4, 0), figure.start):
            return ()
        meanings = list(figure.meanings)
        may_be_a_year = isinstance(meanings[0], Date)
        if measure := self._headers.measure_at(figure.start):
            meanings = [it for it in meanings if may_be_a_year or it not in amounts]
            meanings += [it for amount in amounts for it in measure.amounts(amount)]
        if unit != BARE or may_be_a_year:
            return meanings
        values = [amounts[0].value]
        if text[figure.start - 1] == "," and (
            cells := _MAY_BE_SEVERAL.fullmatch(text, figure.start, figure.end)
        ):
            values += map(float, re.split("[ ,/]", cells[0]))
            meanings += [Amount(value, BARE) for value in values[1:]]
        if self._has_percent_column:
            meanings += [Amount(value, PERCENT) for value in values]
        return meanings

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
        low, high = range_in(unit, amount, hedge)
        values = self._values[unit]
        return any(
            not opposed(sign, its_sign)
            and not (values[at] == amount.value and contradicts(hedge, its_hedge))
            for at in range(bisect_left(values, tidy(low)), bisect_right(values, tidy(high)))
            for its_hedge, its_sign in self._wordings[unit][values[at]]
        )


def figures_of_draft(text: str) -> StatedFigures:
    """The figures in a draft or a note, where 5² is a power and [37] is no figure."""
    return StatedFigures(without_marks(text, powers=True))


@lru_cache(maxsize=256)
def range_in(unit: Unit, amount: Amount, hedge: Hedge) -> tuple[float, float]:
    """The least and the most that a source may give for a claimed amount, in the source's unit."""
    low, high = honest_range(amount, hedge)
    if unit.dimension != amount.unit.dimension:
        return low, high
    ratio = amount.unit.size / unit.size
    error = min(last_place(amount.value) / 2, amount.value * CONVERSION_ERROR)
    if tidy(math.log10(ratio)).is_integer():
        error = 0
    return (low - error) * ratio, (high + error) * ratio


def _kind(figure: Figure) -> Unit | type:
    first = figure.meanings[0]
    return first.unit if isinstance(first, Amount) else type(first)


def _comparable(one: Unit, other: Unit) -> bool:
    """Whether the units can match. A bare number may have any unit but per cent."""
    if one.dimension == other.dimension:
        return one.variety == other.variety or not (one.variety and other.variety)
    return BARE in (one, other) and not {one, other} & {PERCENT, POINTS}


def _names_of(version: str) -> set[str]:
    """What a version may be called: 2.4.1 is also 2.4 and 2, and 2.4 is also 2.4.0."""
    parts = version.split(".")
    return {f"{version}.0", *(".".join(parts[: n + 1]) for n in range(len(parts)))}


def _coarser(date: Date) -> set[Meaning]:
    year, month, day = date
    return {date, Date(year, month), Date(year), Date(0, month, day), Date(0, month), Date(day=day)}
