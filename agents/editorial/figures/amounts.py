"""Reads quantities: a number with its unit, a share, or a version."""

import re

from agents.editorial.figures.hedges import hedged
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
from agents.editorial.figures.numerals import (
    CARDINALS,
    KANJI,
    ORDINALS,
    SCALES,
    Numeral,
    numeral_at,
    one_of,
    tidy,
)
from agents.editorial.figures.signs import signed
from agents.editorial.figures.units import (
    BARE,
    BELOW_ZERO,
    COUNT,
    DEGREES,
    METRES,
    PERCENT,
    POINTS,
    RUPEES,
    currency_before,
    unit_after,
)

MULTIPLES = {
    "once": 1, "single": 1, "twice": 2, "both": 2, "pair": 2, "double": 2, "doubled": 2,
    "triple": 3, "tripled": 3, "thrice": 3, "trio": 3, "quadrupled": 4,
}  # fmt: skip
SPANS = {
    "decade": Amount(10, Unit("months", 12)), "century": Amount(100, Unit("months", 12)),
    "fortnight": Amount(2, Unit("time", 7 * 86_400)), "半年": Amount(6, Unit("months")),
    "half an hour": Amount(30, Unit("time", 60)),
}  # fmt: skip
SHARES = {
    "half": 50, "halved": 50, "quarter": 25, "半分": 50, "半数": 50, "半減": 50,
    "½": 50, "⅓": 100 / 3, "⅔": 200 / 3, "¼": 25, "¾": 75,
}  # fmt: skip
PERIODS = ("minute", "hour", "day", "week", "month", "year")
_SMALL_PARTS = {"hundredth": 100, "thousandth": 10**3, "millionth": 10**6, "billionth": 10**9}
AMOUNT_WORDS = {
    *CARDINALS,
    *ORDINALS,
    *SCALES,
    *MULTIPLES,
    *SPANS,
    *SHARES,
    *_SMALL_PARTS,
}
"""The words that an amount can start with, besides the period of "a week"."""
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
_PARTS |= _SMALL_PARTS

_SET_PHRASE = re.compile(rf"{one_of([*MULTIPLES, *SPANS, *SHARES])}(?:(?<![a-z])|(?![a-z]))")
_OF_A_SCALE = re.compile(rf"(?: of)?[ -]a[ -]({one_of(SCALES)})\b")
_PART = re.compile(rf"[ -]({one_of(_PARTS)})(s?)\b(?!-)")
OUT_OF = re.compile(r" (?:out of|in|of) (?:every )?(?=\w)|-in-(?=\w)|[/⁄](?=\d)")
_AMONG = re.compile(rf"(?:分の|[人件社回](?:に|中|のうち))(?=[\d{KANJI}])")
_TENTHS = re.compile(rf"割(?:([\d{KANJI}])分)?(?![りれ])")
_VERSION = re.compile(
    r"(?P<number>(?<=\bv)\d{1,4}(?:\.\d{1,5}){0,5}|\d{1,4}(?:\.\d{1,5}){2,5}"
    r"|\d{1,4}(?:\.\d{1,5})?(?=\.x\b)|\d{1,4}\.\d{1,5}(?=-?(?:alpha|beta|rc)))(?!\d)"
    r"(?:\.x\b|-?(?:alpha|beta|rc|dev)(?:\.?\d{1,3})?(?![a-z]))?"
)
_YEAR = re.compile(r"1\d{3}|2[01]\d\d")
_CENTURY = re.compile(r"(?:st|nd|rd|th)?[ -]century|世紀")
_SHORT_MILLION = re.compile(r"m\b")
_A_PART = re.compile(rf"(?<=\ba )({one_of(_PARTS)})\b(?= of\b|[.,;]|$)")
A_PERIOD = re.compile(rf"(?:(?<=\ba )|(?<=\ban )|(?<=\bper )){one_of(PERIODS)}\b")
_MINUS = re.compile(r"(?:(?<![\w°])[-–]|minus |マイナス|零下|氷点下)\Z")
_COUNTED = re.compile(rf"{one_of(CARDINALS)}\b|\d")


def amount_at(text: str, start: int) -> Figure | None:
    figure = _set_phrase(text, start) or _quantity(text, start)
    if not figure:
        return None
    first = figure.meanings[0]
    if not isinstance(first, Amount):
        return hedged(text, figure)
    if not (is_below_zero := first.unit.dimension == BELOW_ZERO.dimension):
        figure = signed(text, figure, is_a_rate=first.unit in (PERCENT, POINTS))
    figure = hedged(text, figure, is_negative=is_below_zero or figure.sign == Sign.MINUS)
    if figure.hedge == Hedge.NONE and figure.scale >= 1e4 and tidy(first.value / figure.scale) % 1:
        return figure._replace(hedge=Hedge.DECIMAL)
    return figure


def share(part: float, whole: float) -> Amount:
    return Amount(tidy(100 * part / whole), PERCENT, fraction=True)


def _set_phrase(text: str, start: int) -> Figure | None:
    if A_PERIOD.match(text, start):
        return _measured(text, start, Numeral((1,), start), [])
    if found := _SET_PHRASE.match(text, start) or _A_PART.match(text, start):
        word, end = found[0], found.end()
        if word in SPANS:
            return Figure(start, end, (SPANS[word],))
        if word in MULTIPLES:
            return Figure(start, end, (Amount(MULTIPLES[word], BARE),))
        part = share(SHARES[word], 100) if word in SHARES else share(1, _PARTS[word])
        return _part_of(text, start, end, part)
    return None


def _part_of(text: str, start: int, end: int, part: Amount) -> Figure:
    if scale := _OF_A_SCALE.match(text, end):
        value = tidy(part.value / 100 * SCALES[scale[1]])
        return _measured(text, start, Numeral((value,), scale.end()), [])
    return Figure(start, end, (part, Amount(tidy(part.value / 100), BARE)))


def _quantity(text: str, start: int) -> Figure | None:
    currencies, sign = currency_before(text, start)
    numeral = numeral_at(text, start, money=bool(currencies), rupees=RUPEES in currencies)
    version = _VERSION.match(text, start)
    if version and (not numeral or numeral.end < version.end() or text.endswith("v", 0, start)):
        return Figure(start, version.end(), (version["number"],))
    if not numeral:
        return None
    if currencies:
        return _measured(text, sign, numeral, currencies)
    return _fraction(text, start, numeral) or _measured(text, start, numeral, [])


def _fraction(text: str, start: int, numeral: Numeral) -> Figure | None:
    first, end = numeral.values[0], numeral.end
    if tenths := _TENTHS.match(text, end):
        hundredths = numeral_at(tenths[1], 0) if tenths[1] else None
        value = first * 10 + (hundredths.values[0] if hundredths else 0)
        return Figure(start, tenths.end(), (Amount(tidy(value), PERCENT),))
    part = _PART.match(text, end)
    if part and first < _PARTS[part[1]] and (first == 1 or part[2]):
        return _part_of(text, start, part.end(), share(first, _PARTS[part[1]]))
    joint = _COUNTED.match(text, start) and OUT_OF.match(text, end)
    link = joint or _AMONG.match(text, end)
    if not link or not (other := numeral_at(text, link.end())):
        return None
    some, whole = (first, other.values[0]) if joint else (other.values[0], first)
    units, _ = unit_after(text, other.end)
    if not 0 < some < whole or units not in ([], [COUNT]):
        return None
    if _YEAR.fullmatch(text, link.end(), other.end) or (some == 1 and link[0] == " of "):
        return None
    if link[0] in ("/", "⁄", "分の") or some == 1:
        dates = [Date(0, int(m), int(d)) for m, d in ((some, whole), (whole, some)) if m <= 12]
        return Figure(start, other.end, (share(some, whole), *(dates if link[0] == "/" else ())))
    # "19 of 20" states both its numbers too, so the second is left to be read by itself.
    return Figure(start, end, (Amount(first, BARE), share(some, whole)))


def _measured(text: str, start: int, numeral: Numeral, currencies: list[Unit]) -> Figure:
    value = numeral.values[0]
    if (century := _CENTURY.match(text, numeral.end)) and 1 <= value <= 22:
        return Figure(start, century.end(), (Years(int(value) * 100 - 100, int(value) * 100 - 1),))
    units, end = (currencies, numeral.end) if currencies else unit_after(text, numeral.end)
    degrees = [unit for unit in units if unit.dimension == DEGREES.dimension]
    if degrees and (minus := _MINUS.search(text, max(start - 6, 0), start)):
        units, start = [BELOW_ZERO._replace(variety=degrees[0].variety)], minus.start()
    values = numeral.values[:1] if units == [PERCENT] else numeral.values
    meanings: list[Meaning] = [Amount(v, unit) for v in values for unit in units or [BARE]]
    if units == [METRES] and _SHORT_MILLION.match(text, numeral.end):
        meanings.append(Amount(tidy(value * 1e6), BARE))
    if text[numeral.end : end] == "日" and 1 <= value <= 31:
        meanings.append(Date(day=int(value)))
    if end == numeral.end and _YEAR.fullmatch(text, start, end):
        meanings.insert(0, Date(int(value)))
    return Figure(start, end, tuple(meanings), scale=numeral.scale)
