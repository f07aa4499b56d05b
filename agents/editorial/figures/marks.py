"""Note marks, such as [37] and ¹, which are no part of a text's words or figures."""

import re

from agents.editorial.figures.numerals import POWER, RAISED, numeral_at
from agents.editorial.figures.units import unit_after

_NUMBERS = r"(?!0|\d{1,3},\d{3}\])\d{1,3}[a-z]?(?:\ ?[-–—,;，、]\ ?\d{1,3}){0,20}"
_REMARKS = (
    r"(?:[a-z]+\ ){1,3}needed|(?:by\ |according\ to\ )?wh(?:om?|en|ere|ich|y)\?|edit(?:\ source)?"
    r"|update|(?:permanent\ )?dead\ link|failed\ verification|unreliable\ source\?"
    r"|要[一-鿿]{2,6}|(?:ソースを)?編集|誰\?|いつ\?"
)
_NOTE = r"(?:(?i:(?:foot)?note|nb?|fn|ref|(?:lower|upper)-alpha)|脚?注釈?|[※*＊])\.?\s?\d{1,3}"
# Each branch starts with one of a few characters, so that a long page is passed over quickly.
_MARK = re.compile(
    rf"""
    [\[［【〔(（※*＊†‡^⁽⁻{RAISED}] (?:
      (?<=[\[［【〔])
        (?: (?<!\b[a-z]\[)(?P<number>\[?{_NUMBERS}) | \^[^\[\]\n]{{1,40}} | {_NOTE} | {_REMARKS}
          | (?<!\b[a-z]\[)[a-rt-z](?=\](?![a-z])) )
        \\?[\]］】〕]\]? (?:\((?:\#|https?:)[^\s()]{{0,300}}\))?
        (?(number)(?P<pages>:\s?(?:pp?\.\s?)?\d{{1,4}}(?:(?:[-–]|,\s)\d{{1,4}}){{0,5}}
          (?![\d%]|[.,]\d))?)
    | (?<=[(（]) {_NOTE} [)）]
    | (?<=[※†‡]) (?P<signed>\d\d?) (?!\d|[.,]\d)
    | (?<=[^*][*＊]) (?P<starred>\d\d?) (?!\d|[.,]\d|[^*\n]{{0,80}}\*(?!\d))
    | (?<=\d{{3}}\^) \d\d?(?!\d)\^? | (?<=\^)(?<!\b10\^)(?<!\b2\^) \d\d?\^
    | (?<=[⁽⁻{RAISED}]) (?P<raised>(?:[⁽⁾⁻{RAISED}]|[,˒–-]\ ?(?=[{RAISED}]))*+)
    )""",
    re.VERBOSE,
)
_BASE = re.compile(r"(?<!\d)(?<!\d[.,])(?:10|2|(?P<doubtful>[3-9]))⁺?\Z")
_UNIT = re.compile(r"(?<![A-Za-z])(?:[kcm]?m|ft|mi|yd|(?<=/)s)\Z")
_LABEL = re.compile(r"(?:^|[\n|\t;]) ?(?:- )?(?:[^\s|;]+ ){0,3}[^\s|;]*[^\s.,;。、\"”] ?\Z")
_COUNTER = re.compile(r"[月時]")
_JOINS_A_NUMBER = re.compile(r" ?\d")


def without_marks(text: str, *, powers: bool = False) -> str:
    """The text with its note marks taken out. Powers, as in 10⁶, and units such as km² stay.

    5² may be either, and stays only with `powers`.
    """
    kept: list[str] = []
    done = 0
    for found in _MARK.finditer(text):
        if end := _end_of_mark(text, found, powers):
            if before := text[done : found.start()].removesuffix("\\").removesuffix(" "):
                kept.append(before)
            kept += _gap(text, found.start(), end, kept[-1][-1] if kept else "\n")
            done = end
    return "".join([*kept, text[done:]])


def _end_of_mark(text: str, found: re.Match[str], powers: bool) -> int | None:
    """Where the mark ends, or None if it only looks like one."""
    start, end = found.span()
    if found["raised"] is not None:
        reach = max(start - 4, 0)
        base = _BASE.search(text, reach, start)
        power = (
            base and (powers or not base["doubtful"]) and POWER.fullmatch(text, base.start(), end)
        )
        unit = found[0] in ("²", "³") and _UNIT.search(text, reach, start)
        return None if power or unit else end
    if (found["signed"] or found["starred"]) and not text[start - 1 : start].isdigit():
        # ※3歳以下 is a remark about three-year-olds.
        return None if _is_measured(text, start + 1, counts=False) else end
    if found["pages"] and _gives_a_value(text, found):
        return found.start("pages")
    return end


def _gives_a_value(text: str, found: re.Match[str]) -> bool:
    """Whether the number in "[3]: 12" is a value, as in "Cranes[3]: 12", and not a page."""
    start = found.start()
    before = text[max(start - 60, 0) : start]
    digits = found.end() - len(found["pages"][1:].lstrip())
    if before.endswith((".", "。", ",")) or not text[digits].isdigit():
        return False
    is_labelled = not before or before.endswith("\n") or _LABEL.search(before)
    return bool(is_labelled) or _is_measured(text, digits, counts=True)


def _is_measured(text: str, start: int, *, counts: bool) -> bool:
    """Whether the number here has a scale or a unit. With `counts`, a plural will do."""
    rest = text[start : start + 40].lower()
    if not (numeral := numeral_at(rest, 0)):
        return False
    units, end = unit_after(rest, numeral.end)
    has_unit = bool(units) and (counts or end > numeral.end)
    return has_unit or numeral.scale > 1 or bool(_COUNTER.match(rest, numeral.end))


def _gap(text: str, start: int, end: int, before: str) -> str:
    """What stands in for a mark, so that the numbers or words beside it stay apart."""
    if (before.isdigit() or before in ".,") and _JOINS_A_NUMBER.match(text, end):
        return "  "
    after = text[end : end + 1]
    spaced = after.isalnum() or (text.endswith(" ", 0, start) and after not in " .,;:[")
    return " " if spaced and after.isascii() and not before.isspace() else ""
