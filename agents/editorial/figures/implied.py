"""Dates that a page gives in part, or relative to the day it was published."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress

from agents.editorial.figures.meanings import Date, Figure

# A date on a short line of its own says when the page was written. There may be an update too.
LONGEST_DATELINE = 100
MOST_DATELINES = 3

_WEEKDAYS = (
    "Monday|月曜 Tuesday|火曜 Wednesday|水曜 Thursday|木曜 Friday|金曜 Saturday|土曜 Sunday|日曜"
)
_DAYS_AWAY = {-1: "Yesterday|yesterday|昨日", 1: "Tomorrow|tomorrow|明日"}
_YEARS_AWAY = {-1: "Last year|last year|昨年|去年", 1: "Next year|next year|来年"}


def implied_dates(text: str, figures: list[Figure]) -> Iterator[Date]:
    found = [(f, f.meanings[0]) for f in figures if isinstance(f.meanings[0], Date)]
    dates = [date for _, date in found]
    yield from _with_the_nearest_year(dates)
    yield from _with_the_nearest_year(dates[::-1])
    datelines = (date for figure, date in found if all(date) and _stands_alone(text, figure))
    for dateline in list(dict.fromkeys(datelines))[:MOST_DATELINES]:
        for date in dates:
            if date.month and not date.year:
                # In December, "January" is more likely the next one.
                nearest = dateline.year + int((dateline.month - date.month) / 6)
                yield from (date._replace(year=year) for year in (dateline.year, nearest))
        # A page can misprint its date as 31 April.
        with suppress(ValueError):
            yield from _relative_to(datetime.date(*dateline), text)


def _with_the_nearest_year(dates: list[Date]) -> Iterator[Date]:
    year = 0
    for date in dates:
        year = date.year or year
        yield Date(year, date.month, date.day)


def _stands_alone(text: str, figure: Figure) -> bool:
    before = text[max(figure.start - LONGEST_DATELINE, 0) : figure.start].rpartition("\n")[2]
    after = text[figure.end : figure.end + LONGEST_DATELINE].partition("\n")[0].rstrip()
    return len(before + after) < LONGEST_DATELINE and not re.search(r"(?<!\.m)[.。]$", after)


def _relative_to(published: datetime.date, text: str) -> Iterator[Date]:
    def has(words: str) -> bool:
        return any(word in text for word in words.split("|"))

    days_away = [away for away, words in _DAYS_AWAY.items() if has(words)]
    for weekday, words in enumerate(_WEEKDAYS.split()):
        if has(words):
            days_away.append(-((published.weekday() - weekday) % 7))
    for away in days_away:
        day = published + datetime.timedelta(away)
        yield Date(day.year, day.month, day.day)
    for away, words in _YEARS_AWAY.items():
        if has(words):
            yield Date(published.year + away)
