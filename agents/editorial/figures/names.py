"""Numbers that are part of a name in a draft: versions, editions, standards and codes."""

import re

from agents.editorial.figures.meanings import Amount, Date, Figure
from agents.editorial.figures.numerals import ORDINALS
from agents.editorial.figures.units import BARE, COUNT

REFERENCE = "§"
"""The name of a number that says where something is, as in "clause 37"."""

_PART_BEFORE = re.compile(
    r"(?i)(?:\b(?:page|clause|section|article|step|table|part|item|rule|note|line|slide|issue"
    r"|ticket|bug) |#)\Z"
)
_COMMON_WORDS = (
    "The|An?|In|On|At|By|Of|For|From|With|Only|Just|All|And|But|Now|Today|Then|Another|After|Before"
    "|Since|Every|Between|These|Those|Its|Their|Our|Yet|Still|During|Until|Till|Through(?:out)?"
    "|Around|About|Circa|Early|Late|Mid|Spring|Summer|Autumn|Fall|Winter|Fiscal|Year|Born|Built"
    "|Some|When|While|That|This|So|To|As|If|Or|Why|How|[A-Z][a-z]{3,}ed"
)
_NAME_BEFORE = re.compile(
    rf"(?<![A-Za-z])(?!(?:{_COMMON_WORDS}) )([a-z]{{0,3}}[A-Z][A-Za-z]+(?:\.js)?|C\+\+|C#) \Z"
)
_LABEL_BEFORE = re.compile(
    r"(?i)(?:\b(?:versions?|ver\.|release|error|status|code|tier|level|phase) "
    r"|バージョン ?|(?<![a-z\d])v)\Z"
)
# After other names a plural is what is counted, as in "In Dover 40 pilots work".
_TAKES_A_NUMBER = re.compile(
    r"(?:ISO|IEC|IEEE|RFC|PEP|HTTP|SOC|FTSE|Fortune|Forbes|Nikkei|Windows|Android|Office|Python"
    r"|Java|Formula|Tier|Level|Type|Phase|Grade|Class|Series|Route|Boeing|Fi|[a-z]+[A-Z]\w+)"
)
_VERB_AFTER = re.compile(
    r" (?:adds|brings|comes|drops|fixes|gets|includes|introduces|makes|means|needs|offers|removes"
    r"|requires|runs|says|supports|takes|uses)\b"
)
_KIND_AFTER = re.compile(r"[ -](?:bit|edition)\b|ビット|エディション")
_CODE = re.compile(
    r"(?:(?<=\ba )|(?<=\bthe )|(?<=\bA )|(?<=\bThe ))[2-5][0-2]\d (?:error|page|status|response)\b"
    r"|(?<=\ba )[45]0[1-9](?=[.,;]|$)|[2-5][0-2]\d ?エラー|(?:480|720|1080|1440|2160)p\b"
)
_VERSION_AFTER = re.compile(
    r" (?:release|version|series|branch|update|is out"
    r"|(?:and|or) (?:later|newer|earlier|older))\b"
    r"| ?(?:系|以降|以前|リリース|で(?:追加|導入|修正|廃止))"
)
_VERSION_BEFORE = re.compile(r"(?:[a-z]{3}-|\0 )\Z")
_WHEN_BEFORE = re.compile(
    r"(?i)\b(?:in|since|until|before|after|as of|(?:upgrad|migrat)\w+ (?:to|from)) \Z"
)
_NOUN_AFTER = re.compile(r" (?!(?:and|or|but|the|we|it|you|with|as|for|to|on|when)\b)[a-z]")
_TITLE_BEFORE = re.compile(r"(?:\b[Tt]he|['’]s|の) \Z")
_TITLE_AFTER = re.compile(r" [A-Z][a-z]")
_KATAKANA_BEFORE = re.compile(r"[ァ-ヺー]{2} ?\Z")
_NUMBER = re.compile(r"(\d+(?:\.\d+)*)(?:\+|以上)?")
# The 12th may be the item that a list numbers "12."
_RANK = re.compile(r"(\d{1,3})(?:st|nd|rd|th|位)")
_JOINT = re.compile(r",? (?:and|or|to|through) |, | ?[-–/、と〜] ?")


def name_of(text: str, figure: Figure) -> str | None:
    """The name that the figure is part of: "" if it is not told, and None if there is none."""
    if not (number := _spelling(text, figure)):
        return None
    before, after = text[max(figure.start - 30, 0) : figure.start], text[figure.end :][:30]
    first = figure.meanings[0]
    is_year, is_version = isinstance(first, Date), "." in number or isinstance(first, str)
    counts = isinstance(first, Amount) and first.unit == COUNT and not _VERB_AFTER.match(after)
    if (part := _PART_BEFORE.search(before)) and (is_version or not counts or part[0] == "#"):
        return REFERENCE
    name = _NAME_BEFORE.search(before)
    if name and (is_version or not counts or _TAKES_A_NUMBER.fullmatch(name[1])):
        return name[1]
    if _LABEL_BEFORE.search(before):
        return "" if is_version or not counts else None
    if is_version:
        when = _WHEN_BEFORE.search(before) and not _NOUN_AFTER.match(after)
        is_named = isinstance(first, str) or when or _VERSION_BEFORE.search(before)
        return "" if is_named or _VERSION_AFTER.match(after) else None
    in_a_title = _TITLE_BEFORE.search(before) and _TITLE_AFTER.match(after)
    is_dated = is_year and (in_a_title or _KATAKANA_BEFORE.search(before))
    return "" if is_dated or _KIND_AFTER.match(after) or _CODE.match(text, figure.start) else None


def continues(text: str, named: Figure, figure: Figure) -> bool:
    """Whether the figure shares the name of the one before it, as in "Python 3.10 and 3.11"."""
    one, other = _spelling(text, named), _spelling(text, figure)
    if not (one and other and _JOINT.fullmatch(text, named.end, figure.start)):
        return False
    if "." in one or "." in other:
        return "." in one and "." in other
    counts = any(isinstance(it, Amount) and it.unit == COUNT for it in figure.meanings)
    return len(one) == len(other) and not counts


def with_spelling(text: str, figure: Figure, *, named: bool) -> Figure:
    """A decimal or rank with its spelling as a meaning. A version has no other: 1.3 is not 1.30."""
    written = text[figure.start : figure.end]
    if rank := found[1] if (found := _RANK.fullmatch(written)) else ORDINALS.get(written):
        return figure._replace(meanings=(*figure.meanings, f"{rank}."))
    number = _spelling(text, figure)
    if "." not in number or isinstance(figure.meanings[0], str):
        return figure
    is_an_amount = not named or number.endswith(".0")
    return figure._replace(meanings=(*(figure.meanings if is_an_amount else ()), number))


def _spelling(text: str, figure: Figure) -> str:
    """The figure's digits and dots, or "" if it has a unit, a scale or any other part."""
    match figure.meanings[0]:
        case str(exact):
            return exact if _NUMBER.fullmatch(exact) else ""
        case Amount(unit=unit) if unit not in (BARE, COUNT):
            return ""
    written = text[figure.start : figure.end]
    found = _NUMBER.fullmatch(written)
    return found[1] if found else ""
