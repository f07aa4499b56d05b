"""A source's title and date, in the one form that is shown."""

import re
from contextlib import suppress
from datetime import date, datetime
from email.utils import parsedate_to_datetime

LONGEST_TITLE = 200

_DAY_IN_PATH = re.compile(r"(?<!\d)((?:19|20)\d\d)([-/])(\d\d)\2(\d\d)(?!\d)")


def short_title(title: str) -> str:
    return (
        " ".join(title.replace("`", "").split())[:LONGEST_TITLE].encode(errors="replace").decode()
    )


def iso_day(written: str) -> str:
    """The day of an ISO, HTTP or PEP date, as in 2026-03-31. Ambiguous forms give nothing."""
    with suppress(ValueError):
        return date.fromisoformat(written[:10]).isoformat()
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    with suppress(ValueError):
        return datetime.strptime(written, "%d-%b-%Y").date().isoformat()
    return ""


def day_in_path(path: str) -> str:
    """The day in a path such as 2026/03/31/tides or 2026-03-31-tides.md, if it has one."""
    found = _DAY_IN_PATH.search(path)
    return iso_day("-".join(found.group(1, 3, 4))) if found else ""
