"""The figures of a text that is full of numbers, most of which are read only when asked about.

A number that stands alone can mean only its own digits, times a power of ten that a suffix or a
table's header gives it. So it waits, filed under those digits, until a claim has digits like them.
"""

import math
import re
import threading
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from agents.editorial.figures.amounts import PERIODS
from agents.editorial.figures.lines import narrowed
from agents.editorial.figures.meanings import Amount, Date, Figure, Years
from agents.editorial.figures.numerals import one_of
from agents.editorial.figures.scanning import OPENERS, Opening, figures_at, openings
from agents.editorial.figures.stated import StatedFigures, range_in
from agents.editorial.figures.units import BARE, units_like

CHARACTERS_PER_DIGIT = 20
"""A text with more digits than this allows is dense."""
_SLACK = 1e-9

_JOINING_SIGNS, _JOINING_WORDS = "-–—~〜/⁄&^", "to|and|or|through"
_ALONE = re.compile(
    rf"""
    (?<=[\s($€£¥a-df-lnoprsuwz])  # Not v2, km2 or 1e5.
    (?:[1-9]\d{{0,2}}(?:,\d{{3}}){{1,4}}|[1-9]\d{{0,13}}|0(?=\.0{{0,8}}[1-9]))(?:\.\d{{1,9}})?+
    (?=%?[.,;:)]?(?:\n|\Z|[ \t][|a-z(]|\t\d))
    (?!\.?\ (?:(?:out\ )?of\ |in\ )?(?:every\ )?
        (?:\d|{one_of([*OPENERS, *PERIODS])}|[ap]\.?m\b|o.clock|x\ ?10|[kc]?m[23]|min|sec))
    (?![^.;|\n\d]{{0,40}}?(?:[{_JOINING_SIGNS}]|から|\b(?:{_JOINING_WORDS})\b|dozen))
    """,
    re.VERBOSE,
)
# It starts with a set of characters, which Python finds much faster than a choice of words.
_JOINED = re.compile(
    rf"[\W分か](?:(?<=[{_JOINING_SIGNS}分×*·⋅])|(?<=か)ら|(?:{_JOINING_WORDS}|of|in|minutes?)\b)"
    r"[^.;|\n\d]*\Z"
)


def is_dense(text: str) -> bool:
    return CHARACTERS_PER_DIGIT * sum(map(text.count, "0123456789")) > len(text)


class DenseFigures(StatedFigures):
    def bears_out(self, figure: Figure) -> bool:
        with self._lock:
            self._read_near(figure)
            return super().bears_out(figure)

    def has_in_a_name(self, figure: Figure, name: str) -> bool:
        with self._lock:
            self._read_near(figure)
            return super().has_in_a_name(figure, name)

    def _read(self, text: str) -> list[Figure]:
        self._lock = threading.Lock()
        self._cased = narrowed(text)
        self._lower = self._cased.lower()
        now, waiting = _sorted_out(self._lower)
        figures = figures_at(self._cased, self._lower, now)
        # A figure such as "March the 5" takes in a number that looked alone.
        for figure in figures:
            for at in range(figure.start, figure.end):
                waiting.pop(at, None)
        if any(isinstance(date := it.meanings[0], Date) and not date.year for it in figures):
            # Such a date takes the nearest year, so years cannot wait.
            years = [at for at, value in waiting.items() if 1000 <= value < 3000]
            figures = sorted([*figures, *self._figures_at(years)], key=lambda it: it.start)
        digits = {at: math.log10(value) % 1 for at, value in waiting.items()}
        self._places = array("i", sorted(digits, key=digits.__getitem__))
        self._digits = array("d", map(digits.__getitem__, self._places))
        return figures

    def _read_near(self, figure: Figure) -> None:
        places: list[int] = []
        for low, high in _digits_of(figure):
            span = slice(bisect_left(self._digits, low), bisect_right(self._digits, high))
            places += self._places[span]
            del self._digits[span], self._places[span]
        if places:
            self._take(self._figures_at(sorted(places)))

    def _figures_at(self, places: Iterable[int]) -> list[Figure]:
        found = (next(openings(self._lower, at)) for at in places)
        return figures_at(self._cased, self._lower, found)


def _sorted_out(lower: str) -> tuple[list[Opening], dict[int, float]]:
    """The openings that must be read now, and the numbers that stand alone, by their places."""
    now, alone, end = [], {}, 0
    for start, stop in openings(lower):
        if start < end:
            continue
        number = start > end + 1 and _ALONE.match(lower, start)
        if number and not _JOINED.search(lower, max(end, start - 40), start):
            alone[start], end = float(number[0].replace(",", "")), number.end()
        else:
            now.append((start, end := stop))
    return now, alone


@lru_cache(maxsize=64)
def _digits_of(figure: Figure) -> list[tuple[float, float]]:
    """The digits that may bear a figure out, as ranges of their logarithm's fractional part."""
    spans = []
    for low, high in _values(figure):
        if low <= 0 < high:
            return [(0, 1)]
        if low > 0:
            first, last = math.log10(low) - _SLACK, math.log10(high) + _SLACK
            spans += [(first - n, last - n) for n in range(math.floor(first), math.floor(last) + 1)]
    return spans


def _values(figure: Figure) -> Iterator[tuple[float, float]]:
    for meaning in figure.meanings:
        if isinstance(meaning, Amount):
            yield from (range_in(it, meaning, figure.hedge) for it in units_like(meaning.unit))
            yield range_in(BARE, meaning._replace(unit=BARE), figure.hedge)
        elif isinstance(meaning, Date | Years):
            yield meaning if isinstance(meaning, Years) else (meaning.year, meaning.year)
        elif isinstance(meaning, str) and (major := meaning.partition(".")[0]).isdecimal():
            yield float(major), float(major)
