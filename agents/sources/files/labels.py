"""A source's title and date, in the one form that is shown."""

from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime

LONGEST_TITLE = 200


def short_title(title: str) -> str:
    return " ".join(title.split())[:LONGEST_TITLE].encode(errors="replace").decode()


def iso_day(written: str) -> str:
    """The day of an ISO or HTTP date, as in 2026-03-31. Ambiguous forms give nothing."""
    with suppress(ValueError):
        return date.fromisoformat(written[:10]).isoformat()
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    return ""
