"""A source's title and date, in the one form that is shown."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from email.utils import parsedate_to_datetime
from itertools import groupby

LONGEST_TITLE = 200

_PLACEHOLDER = re.compile(
    r"""[\W_]* | Microsoft\ (?:Word|PowerPoint|Excel)\ -\ .* | about:blank
    | .*\.(?:docx?|xlsx?|pptx?|pdf|odt|rtf|txt|indd|qxd|tex|dvi|html?|tmp|e?ps|ai|cdr)
    | [(\[<]? (?: untitled | no\ title | title | unknown | unspecified | anonymous | none | default
               | (?:untitled\ |new\ |word\ |powerpoint\ )?(?:document|presentation|spreadsheet)
               | slide | sheet | book | 無題(?:の.+)? | (?:PowerPoint\ )?プレゼンテーション
               | スライド | 文書 | 名称未設定 ) [ _-]? \d{0,2} [)\]>]?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DAY_IN_PATH = re.compile(r"(?<!\d)((?:19|20)\d\d)([-/])(\d\d)\2(\d\d)(?!\d)")


def is_placeholder(title: str) -> bool:
    """Whether a program wrote the title, as in "untitled" or "Microsoft Word - notes.docx"."""
    return bool(_PLACEHOLDER.fullmatch(title.strip()))


def listed(numbers: Iterable[int]) -> str:
    """Ascending numbers with their runs joined, as in "2–5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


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
