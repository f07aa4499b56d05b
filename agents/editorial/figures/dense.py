"""The figures of a text that is full of numbers, most of which are read only when asked about.

A number that stands alone can mean only its own digits, times a power of ten that a suffix or a
table's header gives it. So it waits, filed under those digits, until a claim has digits like them.
"""

import math
import re
import threading
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from agents.editorial.figures.lines import narrowed
from agents.editorial.figures.meanings import Amount, Figure
from agents.editorial.figures.numerals import one_of
from agents.editorial.figures.scanning import OPENERS, figures_at, openings
from agents.editorial.figures.stated import StatedFigures, range_in
from agents.editorial.figures.units import BARE, units_like

CHARACTERS_PER_DIGIT = 20
"""A text with more digits than this allows is dense."""
_SLACK = 1e-9

_JOINT = r"[-–—~〜/⁄&^]|から|\b(?:to|and|or|through)\b"
_ALONE = re.compile(
    rf"""
    (?<=[\s($€£¥a-df-lnoprsuwz])(?![12]\d{{3}}(?![\d.]\d|\d))  # Not v2, km2, 1e5 or a year.
    (?:[1-9]\d{{0,2}}(?:,\d{{3}}){{1,4}}|[1-9]\d{{0,13}}|0(?=\.0{{0,8}}[1-9]))(?:\.\d{{1,9}})?+
    (?=%?[.,;:)]?(?:\n|\Z|[ \t][|a-z(]|\t\d))
    (?!\.?\ (?:(?:out\ )?of\ |in\ )?(?:every\ )?
        (?:\d|{one_of(OPENERS)}|[ap]\.?m\b|o.clock|x\ ?10|[kc]?m[23]|min|sec))
    (?![^.;|\n\d]{{0,40}}?(?:{_JOINT}|dozen))
    """,
    re.VERBOSE,
)
_JOINED = re.compile(rf"(?:{_JOINT}|\b(?:of|in|minutes?)\b|[分×*·⋅])[^.;|\n\d]*\Z")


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
        self._lower = lower = self._cased.lower()
        now, waiting, end = [], [], 0
        for opening in openings(lower):
            if (start := opening.start()) < end:
                continue
            number = _ALONE.match(lower, start)
            if (
                number
                and start > end + 1
                and not _JOINED.search(lower, max(end, start - 40), start)
            ):
                waiting.append((math.log10(float(number[0].replace(",", ""))) % 1, start))
                end = number.end()
            else:
                now.append(opening)
                end = opening.end()
        figures = figures_at(self._cased, lower, now)
        # A figure such as "March the 5" takes in a number that looked alone.
        starts = [it.start for it in figures]
        waiting = [
            (digits, at)
            for digits, at in sorted(waiting)
            if not (n := bisect_right(starts, at)) or figures[n - 1].end <= at
        ]
        self._digits = array("d", (digits for digits, _ in waiting))
        self._places = array("i", (at for _, at in waiting))
        return figures

    def _read_near(self, figure: Figure) -> None:
        places: list[int] = []
        for low, high in _digits_of(figure):
            span = slice(bisect_left(self._digits, low), bisect_right(self._digits, high))
            places += self._places[span]
            del self._digits[span], self._places[span]
        if places:
            found = (next(openings(self._lower, at)) for at in sorted(places))
            self._take(figures_at(self._cased, self._lower, found))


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
        elif isinstance(meaning, str) and (major := meaning.partition(".")[0]).isdecimal():
            yield float(major), float(major)
