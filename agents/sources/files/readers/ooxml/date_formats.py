"""A workbook's dates and times, in ISO form, and no more exact than their format shows them."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

DAY = 86_400

_ELAPSED = re.compile(r"\[(h+|m+|s+)\]")
_MINUTES = re.compile(r"(?<=h)[^a-z]*m{1,2}(?!m)|m{1,2}(?=[^a-z]*s)")
_NO_PART = re.compile(r"general|am/pm|a/p|e[-+]|\[(?!h+\]|m+\]|s+\])[^\]]*\]")


def date_format(codes: str, from_1904: bool) -> Callable[[float], str] | None:
    """How to show a count of days. `codes` is a format without its quoted text."""
    codes = _NO_PART.sub("", codes.lower())
    if re.search(r"[0#?]", re.sub(r"s\]?\.0+", "", codes)):
        return None  # Its letters are a unit, as in "0.00 EUR".
    fraction = re.search(r"s\]?\.(0+)", codes)
    places = min(len(fraction[1]), 3) if fraction else 0
    if elapsed := _ELAPSED.search(codes):
        return lambda days: _duration(days, elapsed[1][0], codes, places)
    day = _day_pattern(_MINUTES.sub("", codes))
    if not day and "h" not in codes and "m" in codes:
        return lambda days: _duration(days, "m", codes, places)
    clock = "%H:%M:%S" if "s" in codes else "%H:%M" if "h" in codes else ""
    if not (pattern := f"{day} {clock}".strip()):
        return None

    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)

    def show(days: float) -> str:
        # Excel counts a 29 February 1900 that never was.
        days += not from_1904 and days < 60
        moment = epoch + timedelta(seconds=round(days * DAY, places))
        return moment.strftime(pattern) + (f".{moment:%f}"[: places + 1] if places else "")

    return show


def _day_pattern(codes: str) -> str:
    year = "y" in codes or "e" in codes
    if re.search(r"(?<!d)dd?(?!d)", codes):
        return "%Y-%m-%d" if year else "%d %B" if "m" in codes else "%d"
    if "m" in codes:
        # In ISO form, December 2011 would read as the years 2011-12.
        return "%B %Y" if year else "%B"
    return "%Y" if year else "%A" if "ddd" in codes or "aaa" in codes else ""


def _duration(days: float, unit: str, codes: str, places: int) -> str:
    """A length of time, whose largest unit does not wrap round, as in 36:30."""
    seconds, fraction = divmod(round(abs(days) * DAY * 10**places), 10**places)
    parts = {
        "h": [seconds // 3600, seconds // 60 % 60, seconds % 60],
        "m": [seconds // 60, seconds % 60],
        "s": [seconds],
    }[unit]
    first, *rest = parts[: sum(code in codes for code in "hms")]
    text = ":".join([str(first), *(f"{part:02}" for part in rest)])
    return ("-" if days < 0 else "") + text + (f".{fraction:0{places}}" if places else "")
