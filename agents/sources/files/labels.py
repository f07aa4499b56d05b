"""A source's title and date, in the one form that is shown.

The title is the one that a file states, or else its headline, or else its name. A file that states
no date takes one from its path, such as `2026/03/31/`.
"""

import re
from contextlib import suppress
from datetime import date, datetime
from email.utils import parsedate_to_datetime

LONGEST_TITLE = 200
LONGEST_DATELINE = 160
HEADLINE_WITHIN = 500
"""How many characters may stand above a headline: room for a byline, a date or a notice."""

_FIRST_HEADING = re.compile(r"^(#{1,6})[^\S\n\t](.+)", re.MULTILINE)
_ANOTHER_TOP_HEADING = re.compile(r"\n#[^\S\n\t]")
_SECTION_NAME = re.compile(
    r"(?i)[\d.\s]*(?:intro(?:duction)?|overview|(?:executive )?summary|abstract|background|preface"
    r"|foreword|(?:table of )?contents|はじめに|概要|要約|目次|背景|まえがき)\W*"
)
_NUMBERED = re.compile(r"(?i)(?:chapter|part|section) \w+\b|(?:\d{1,2}|I)[.)] |1 |第.[章節条]")
_SENTENCE_END = re.compile(r"[.。]$", re.MULTILINE)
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


def headline(text: str) -> str:
    """The top-level heading that opens the text, unless it is only that of its first section."""
    found = _FIRST_HEADING.search(text, 0, HEADLINE_WITHIN + LONGEST_TITLE)
    if not found or found[1] != "#" or found.start() > HEADLINE_WITHIN:
        return ""
    has_equals = _ANOTHER_TOP_HEADING.search(text, found.end())
    is_section = _SECTION_NAME.fullmatch(found[2]) or (
        has_equals and (_NUMBERED.match(found[2]) or _SENTENCE_END.search(text, 0, found.start()))
    )
    return "" if is_section else found[2]


def short_title(title: str) -> str:
    return (
        " ".join(title.replace("`", "").split())[:LONGEST_TITLE].encode(errors="replace").decode()
    )


def day_of(written: str) -> str:
    """The one whole day that a stated date gives. An ambiguous one, such as 3/5/2024, is none."""
    return written and (iso_day(written) or first_day(written[:LONGEST_DATELINE])[0])


def first_day(text: str) -> tuple[str, str, str]:
    """The first whole date in the text, with what stands before and after it."""
    # These are slow to import, and most files state no date in words.
    from agents.editorial.figures.meanings import Date
    from agents.editorial.figures.scanning import figures_in

    for figure in figures_in(text):
        days = {it for it in figure.meanings if isinstance(it, Date) and all(it)}
        if len(days) == 1:
            day = iso_day("{:04}-{:02}-{:02}".format(*days.pop()))
            return day, text[: figure.start], text[figure.end :]
    return "", text, ""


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
