"""Reads dates, decades and times of day."""

import re

from agents.editorial.figures.meanings import Amount, Date, Figure, Meaning, Unit, Years
from agents.editorial.figures.numerals import CARDINALS, KANJI, ORDINALS, numeral_at, one_of

_NAMES = "january february march april may june july august september october november december"
MONTHS = {"sept": 9} | {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3])
}
DECADES = {f"{word[:-1]}ies": value for word, value in CARDINALS.items() if value >= 20}
# The year before each era's first.
ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
HOURS = {"noon": "12:00", "midday": "12:00", "正午": "12:00", "midnight": "0:00"}
DATE_WORDS = {*MONTHS, *DECADES, *HOURS}
"""The words, other than numbers, that a date or time can start with."""

_MONTH = rf"(?P<month>{one_of(MONTHS)})(?![a-z])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![a-z%]|[.,:]?\d(?!\d{3}\b)|\d)"
_DAY_IN_WORDS = rf"(?:twenty[ -]|thirty[ -])?{one_of(ORDINALS)}"
_YEAR = r"(?P<year>[12]\d{3})(?![\d%s]|[.,]\d{3})"
_UNTIL = r"(?: ?[-–—] ?| (?:to|and|through|&) )"
_N = rf"[\d{KANJI}]{{1,4}}"
_JAPANESE_DAYS = rf"(?: ?(?P<day>{_N}) ?(?:日?(?:[~〜–-]|から)(?P<last>{_N}))?日(?!間))?"
_WITH_MONTH_FIRST = (
    re.compile(
        rf"{_MONTH}\.?[ -](?:the )?(?P<day>{_DAY})"
        rf"(?:{_UNTIL}(?P<last>{_DAY})(?! {one_of(MONTHS)}))?(?:(?:,? |,|-){_YEAR})?"
    ),
    re.compile(rf"{_MONTH}(?:\.?,?[ -](?:of )?{_YEAR})?"),
)
_WITH_NUMBER_FIRST = (
    re.compile(
        rf"(?P<day>{_DAY}|{_DAY_IN_WORDS}(?= of))(?:{_UNTIL}(?P<last>{_DAY}))?(?: of |\.? |-)"
        rf"{_MONTH}(?:\.?,?[ -]{_YEAR})?"
    ),
    re.compile(r"(?P<year>[12]\d{3})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)"),
    re.compile(
        rf"(?:(?P<era>{one_of(ERAS)}) ?(?P<reign>元|{_N})"
        rf"|(?P<year>[12]\d{{3}}|[一二][{KANJI}]{{3,6}}"
        rf"|千[{KANJI}]{{2,6}})) ?年(?![間代])度?(?:[(][^()]{{1,8}}年[)])?"
        rf"(?:の? ?(?P<month>{_N}) ?月{_JAPANESE_DAYS})?"
    ),
    re.compile(rf"(?P<month>{_N}) ?月{_JAPANESE_DAYS}"),
)
_EITHER_ORDER = re.compile(
    r"(\d\d?)([-/.])(\d\d?)\2([12]\d{3}|(?:(?<=/)|(?<=\d\d[-.]\d\d[-.]))\d\d)(?!\d|\.\d)"
)
# As spreadsheets show dates: 23-Nov-19, and Nov-19.
_WITH_SHORT_YEAR = re.compile(
    rf"(?:(?P<day>3[01]|[12]\d|0?[1-9])(?P<joint>[-/]))?{_MONTH}(?(joint)(?P=joint)|-)"
    r"(?P<year>(?(joint)(?:[12]\d)?)\d\d)(?![a-z\d%]|[-–.,:]\d|, [12]\d{3})"
)
_TWO_YEARS = re.compile(r"([12]\d{3})[-–/](\d\d)(?![\d%]|[.,]\d)")
_DECADE = re.compile(rf"((?:1\d|20)?\d0)(?:['’]?s\b|年代|歳?代)|{one_of(DECADES)}\b")
_CLOCK = re.compile(
    rf"(?P<hour>\d\d?|{one_of(CARDINALS)})(?:[:.](?P<minute>[0-5]\d))?"
    r" ?(?:(?P<half>[ap])(?:m\b|\.m\b\.?)|o['’]clock)"
)
_CLOCK_OF_24 = re.compile(
    r"(?P<stamp>(?<=\dt))?(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?"
    r"(?(stamp)(?:[-+]\d\d:?\d\d)?)(?!\d)"
)
_JAPANESE_CLOCK = re.compile(
    rf"(?:午(?P<half>[前後]) ?)?(?P<hour>{_N})時(?![間代期点的])"
    rf"(?:(?P<minute>{_N})分|(?P<past>半))?"
)
_WHOLE_CELL = re.compile(r"\d++(?:[.,]\d++)?(?:[;\t\n]| \||\.\n)")
_HOUR = re.compile(one_of(HOURS) + "(?![a-z])")


def dates_at(text: str, start: int, cased: str) -> list[Figure]:
    """The date here, or two for a range such as 3-5 May. `cased` tells May from the verb."""
    if _WHOLE_CELL.match(text, start):
        return []
    if (short := _WITH_SHORT_YEAR.match(text, start)) and cased[short.start("month")].isupper():
        return [_spreadsheet_date(short)]
    month_first = text[start : start + 3] in MONTHS
    for pattern in _WITH_MONTH_FIRST if month_first else _WITH_NUMBER_FIRST:
        if found := pattern.match(text, start):
            in_lower_case = found["month"] in MONTHS and cased[found.start("month")].islower()
            if in_lower_case and not found["year"]:
                return []
            if figures := _dated(found):
                return figures
    figure = _numeric_date(text, start) or _decade(text, start) or _time(text, start)
    return [figure] if figure else _two_years(text, start)


def times_of_day(hour: int, minute: int = 0, half: str | None = None) -> tuple[str, ...]:
    """Both times that an hour can be, unless `half` tells morning from afternoon."""
    if half:
        hours = [hour % 12 + (12 if half in "p後" else 0)]
    else:
        hours = [hour % 24, *([(hour + 12) % 24] if 1 <= hour <= 12 else [])]
    return tuple(f"{hour}:{minute:02}" for hour in hours)


def _number(written: str | None) -> int:
    if written and written.isdecimal():
        return int(written)
    numeral = numeral_at(written, 0) if written else None
    return int(numeral.values[0]) if numeral else 0


def _dated(found: re.Match[str]) -> list[Figure]:
    parts = found.groupdict()
    year = _number(parts.get("year"))
    if era := parts.get("era"):
        year = ERAS[era] + (_number(parts["reign"]) or 1)
    month = MONTHS.get(parts["month"]) or _number(parts["month"])
    days = [_number(parts.get("day")), *([_number(last)] if (last := parts.get("last")) else [])]
    if month > 12 or max(days) > 31 or not (year or month):
        return []
    return [Figure(*found.span(), (Date(year, month, day),)) for day in days]


def _numeric_date(text: str, start: int) -> Figure | None:
    if not (found := _EITHER_ORDER.match(text, start)):
        return None
    one, other = int(found[1]), int(found[3])
    dates = tuple(
        Date(year, month, day)
        for month, day in ((one, other), (other, one))
        for year in _full_years(found[4])
        if 1 <= month <= 12 and 1 <= day <= 31
    )
    # 10.12.14 may be a version.
    version = [found[0]] if found[2] == "." and len(found[4]) == 2 else []
    return Figure(*found.span(), (*version, *dates)) if dates else None


def _spreadsheet_date(found: re.Match[str]) -> Figure:
    month, day, last = MONTHS[found["month"]], int(found["day"] or 0), int(found["year"])
    dates = [Date(year, month, day) for year in _full_years(found["year"])]
    if not day and 1 <= last <= 31:
        dates.append(Date(0, month, last))
    return Figure(*found.span(), tuple(dates))


def _full_years(written: str) -> list[int]:
    year = int(written)
    return [year] if year > 99 else [2000 + year, 1900 + year]


def _two_years(text: str, start: int) -> list[Figure]:
    """The dates that start with a year: 2019-20 is two years, and 2019-05 a month."""
    if not (found := _TWO_YEARS.match(text, start)):
        return []
    year, short = int(found[1]), int(found[2])
    years_later = (short - year) % 100
    if 1 <= short <= 12 and years_later != 1 and found[0][4] != "–":
        return [Figure(*found.span(), (Date(year, short),))]
    return [Figure(*found.span(), (Date(year + later),)) for later in (0, years_later)]


def _decade(text: str, start: int) -> Figure | None:
    if not (found := _DECADE.match(text, start)):
        return None
    first = DECADES.get(found[0]) or int(found[1])
    meanings: list[Meaning] = []
    if first < 100:
        meanings = [f"{first}s", Amount(first, Unit("time"))]
    firsts = [first] if first >= 100 else [1900 + first, 2000 + first]
    span = 99 if first % 100 == 0 and 100 <= first < 2000 else 9
    return Figure(*found.span(), (*(Years(year, year + span) for year in firsts), *meanings))


def _time(text: str, start: int) -> Figure | None:
    if named := _HOUR.match(text, start):
        return Figure(*named.span(), (HOURS[named[0]],))
    for pattern in (_CLOCK, _CLOCK_OF_24, _JAPANESE_CLOCK):
        if (found := pattern.match(text, start)) and (hour := _number(found["hour"])) <= 24:
            parts = found.groupdict()
            minute = 30 if parts.get("past") else _number(parts["minute"])
            half = "a" if found["hour"].startswith("0") else None
            times = times_of_day(hour, minute, parts.get("half") or half)
            if (second := parts.get("second")) and second != "00":
                times = tuple(f"{time}:{second}" for time in times)
            return Figure(*found.span(), times)
    return None
