"""Finds every figure in a text, in one pass."""

import re
from collections.abc import Iterable, Iterator

from agents.editorial.figures.amounts import A_PERIOD, AMOUNT_WORDS, OUT_OF, amount_at
from agents.editorial.figures.dates import DATE_WORDS, ERAS, dates_at, times_of_day
from agents.editorial.figures.lines import narrowed
from agents.editorial.figures.meanings import Amount, Date, Figure, Hedge, Meaning, Sign
from agents.editorial.figures.numerals import KANJI, ORDINALS, one_of, tidy
from agents.editorial.figures.units import (
    BARE,
    COUNT,
    CURRENCY_SIGN,
    CURRENCY_SYMBOLS,
    METRES,
    is_money,
    unit_after,
)

Opening = tuple[int, int]
"""Where the first word or number of a possible figure starts and ends."""

OPENERS = AMOUNT_WORDS | DATE_WORDS
_WORD = rf"(?:{one_of(OPENERS)}|(?-x:{A_PERIOD.pattern}))(?![a-z])"
_SIGNS = [*"½⅓⅔¼¾", "半分", "半数", "半減", "半年", "午前", "午後", "正午", *ERAS]
_NEXT_OPENING = re.compile(
    rf"""
    # Passing over the rest here, and not in Python, only saves time.
    (?: [^a-z0-9.{KANJI}{"".join(_SIGNS)}]++ | (?!{_WORD})[a-z]++ | \.(?!\d) )*+
    (?: ( [a-z]+ | [0-9]+ | (?<![\w.)])\. | [{KANJI}]+ | {one_of(_SIGNS)} ) | . | \Z )""",
    re.VERBOSE,
)
_NAME_BEFORE = re.compile(r"(?:[A-Za-z_]|(?:[A-Z]|\b[Cc]ovid|[a-z]\d+)[-.])\Z")
_NO_NAME_BEFORE = re.compile(rf"(?i)(?:\b(?:fy|x)|{CURRENCY_SIGN})\Z")
_NAME_AFTER = re.compile(
    r"(?![Ee][-+]?\d+\b|x10[\^⁻⁰¹²³⁴-⁹]|[kc]?m[23]\b)"
    r"(?:[A-Z]{1,2}\b(?<![KMW])(?<![GTKM]B)|[A-Za-z]+\d)"
)
_RANGE = re.compile(r" ?[-–—~〜] ?|(?P<worded> (?:to|and|or) |から)")
_QUARTER = re.compile(
    r"(?<=(?<![a-z\d])q)(?P<short>[1-4])(?![a-z\d]|[.,]\d)"
    r"|(?P<long>[1-4]|first|second|third|fourth)(?:(?:st|nd|rd|th)?[ -]quarter\b|四半期)"
)
_MINUTES_AND_SECONDS = re.compile(
    r"(?<![\d.])(1?\d|2[0-3])( minutes?|分)(?:,| and)? ?([0-5]?\d)(?: seconds?|秒)"
)
_KANJI_ONLY = re.compile(f"[{KANJI}]+")
_ANOTHER_KANJI = re.compile("[一-鿿]")


def figures_in(text: str) -> list[Figure]:
    cased = narrowed(text)
    return figures_at(cased, lower := cased.lower(), openings(lower))


def openings(lower: str, start: int = 0) -> Iterator[Opening]:
    """The words and numbers that a figure may start with, in narrowed lower-case text."""
    return (it.span(1) for it in _NEXT_OPENING.finditer(lower, start) if it.lastindex)


def figures_at(cased: str, lower: str, candidates: Iterable[Opening]) -> list[Figure]:
    """The figures that start with these openings, which must be in the text's order."""
    found: list[Figure] = []
    for figure in _each(cased, lower, candidates):
        if found and (joint := _RANGE.fullmatch(lower, found[-1].end, figure.start)):
            found[-1], figure = _as_range(found[-1], figure, sure=not joint["worded"])
        elif found and (of := OUT_OF.match(lower, found[-1].end)) and of.end() == figure.start:
            figure = _as_whole(found[-1], figure)
        elif found and lower[found[-1].end - 1] in "es分" and (time := _timed(lower, found[-1])):
            found[-1], figure = (
                it._replace(meanings=(*it.meanings, time)) for it in (found[-1], figure)
            )
        found.append(figure)
    return found


def _each(cased: str, lower: str, candidates: Iterable[Opening]) -> Iterator[Figure]:
    done = 0
    for start, end in candidates:
        if start < done:
            continue
        if quarter := _QUARTER.match(lower, start):
            done = quarter.end()
            yield _quarter(quarter)
        elif dates := dates_at(lower, start, cased):
            done = dates[-1].end
            yield from dates
        elif _is_a_number(lower, start, end) and (figure := amount_at(lower, start)):
            done = figure.end
            named = lower[start].isdigit() and _in_a_name(cased, start, end)
            yield figure._replace(in_a_name=True) if named else figure


def _quarter(found: re.Match[str]) -> Figure:
    if found["short"]:
        return Figure(found.start() - 1, found.end(), (f"Q{found['short']}",))
    number = ORDINALS.get(found["long"]) or int(found["long"])
    return Figure(*found.span(), (f"Q{number}", Amount(number, BARE)))


def _is_a_number(text: str, start: int, end: int) -> bool:
    """False for kanji numerals in a word, such as 千葉, or in a vague amount, such as 数百."""
    if not _KANJI_ONLY.fullmatch(text, start, end):
        return True
    if text[start - 1 : start] in ("数", "何", "幾") or text[start] in "万億兆":
        return False
    if unit_after(text, end)[0] or text.startswith(("・", "点", "世紀"), end):
        return True
    return end - start > 1 and (text[end - 1] in "万億兆" or not _ANOTHER_KANJI.match(text, end))


def _in_a_name(text: str, start: int, end: int) -> bool:
    before = start if text.endswith(" ", 0, start) else max(start - 8, 0), start
    return bool(
        (_NAME_BEFORE.search(text, *before) and not _NO_NAME_BEFORE.search(text, *before))
        or (_NAME_AFTER.match(text, end) and not text.endswith((*CURRENCY_SYMBOLS,), 0, start))
    )


def _timed(text: str, minutes: Figure) -> str | None:
    """How a clock shows a span such as "3 minutes 25 seconds"."""
    found = _MINUTES_AND_SECONDS.search(text, minutes.start, minutes.end + 16)
    if not found or found.end(2) != minutes.end:
        return None
    return times_of_day(int(found[1]), int(found[3]))[0]


def _as_whole(some: Figure, whole: Figure) -> Figure:
    """The 10 of "3 in 10", with the share as a further meaning, so that 30% bears it out."""
    share = some.meanings[-1]
    if isinstance(share, Amount) and share.fraction:
        return whole._replace(meanings=(*whole.meanings, share), hedge=some.hedge)
    return whole


def _as_range(low: Figure, high: Figure, *, sure: bool) -> tuple[Figure, Figure]:
    """The two ends of "5-10 million" or "$5 to 10", each with the scale and unit they share."""
    first, second = low.meanings[0], high.meanings[0]
    if isinstance(first, Date) and isinstance(second, Date) and second.year and not first.year:
        year = second.year - (first.month > second.month > 0)
        return low._replace(meanings=(first._replace(year=year),)), high
    if not isinstance(first, Amount):
        return low, high
    if isinstance(second, str) and ":" in second and first.unit == BARE and first.value <= 24:
        return low._replace(meanings=(*times_of_day(int(first.value)), first)), high
    if not isinstance(second, Amount) or first.fraction or second.fraction:
        return low, high
    if is_money(first.unit) and second.unit == METRES:
        # The "m" of "$5-7m" is a million.
        second = Amount(tidy(second.value * 1e6), first.unit)
        high = high._replace(meanings=(second,), scale=1e6)
    scale = high.scale if low.scale == 1 and first.value * high.scale <= second.value else 1
    lowest = Amount(tidy(first.value * scale), second.unit if first.unit == BARE else first.unit)
    highest = second._replace(unit=first.unit) if second.unit in (BARE, COUNT) else second
    kept: tuple[Meaning, ...] = () if sure and scale != 1 else low.meanings
    # The dash of a range is no minus sign, and "rose 5-10%" turns both ends.
    low, high = (it._replace(sign=Sign.EITHER) for it in (low, high))
    hedge = Hedge.ABOUT if low.hedge == Hedge.ABOUT else high.hedge
    return (
        low._replace(meanings=(lowest, *kept)),
        high._replace(meanings=(*high.meanings, highest), hedge=hedge),
    )
