"""Numbers that say where something is and not how much: list numbers, pages and addresses."""

import re
from collections.abc import Iterator

from agents.editorial.figures.dates import MONTHS
from agents.editorial.figures.numerals import numeral_at
from agents.editorial.figures.units import unit_after

_NUMBER = r"\d{1,5}(?:\.\d{1,3}){0,4}[a-z]?(?:[-–]\d{1,5}(?:\.\d{1,3})?)?(?![\d%]|[.,]\d)"
_PARTS = "page|chapter|section|clause|paragraph|appendix|footnote"
# In lower case these may be followed by an amount, as in "put the figure 40 higher".
_CAPITALISED_PARTS = "Table|Figure|Chart|Exhibit|Article|Annex|Slide|Step|Part|Note|Item|Rule"

_ADDRESS = r"""
      (?:https?://|www\.)[!\#-'*-;=?-Z\\^-{}~]++
    | (?:[a-z\d-]{1,40}+\.){1,4}(?:com|org|net|gov|edu|io|uk|jp)/[!-{}~]*+
"""
_AFTER_A_WORD = rf"""
      (?:(?i:pp?\.|(?:vols?|ch|chap|para|figs?)\.|vol(?=\ ))
        | (?<!\d\ )(?<!the\ )(?i:sec|art)\. )\ ?{_NUMBER}
        (?:,\ \d{{1,4}}[-–]\d{{1,4}} | ,?\ (?i:no\.?|issue)\ ?\d{{1,4}} | \ ?\(\d{{1,4}}\))*+
    | (?i:volume)\ \d{{1,4}},?\ (?i:no\.?|number|issue)\ ?\d{{1,4}}
    | (?i:is[bs]n)(?:-1[03])?:?\ ?\d[\dXx-]*+(?:\ \d[\dXx]*+){{0,4}}
    | (?:(?i:doi|arxiv|pmid|pmc|oclc|jstor|s2cid|bibcode)|hdl)[:\ ]\ ?\d[!-{{}}~]*+
    | (?<!\b[Ee]ach\ )(?<!\b[Ee]very\ )(?<!\b[Tt]his\ )(?<!\blast\ )(?<!\bper\ )
      (?P<part>(?:(?i:{_PARTS})|{_CAPITALISED_PARTS}|TABLE|FIGURE)
        (?:s\ (?:{_NUMBER}(?:,\ |\ and\ |\ to\ )){{0,9}}|\ ){_NUMBER}(?:\ of\ \d{{1,4}}\b)?)
"""
_IN_DIGITS = r"""
      10\.\d{4,9}/[!-{}~]++
    # A journal's volume, issue and pages
    | \d{1,4}+\ ?\(\d{1,4}(?:[-–/]\d{1,4})?\)(?::\ ?e?\d++(?:[-–]\d++)?|,\ \d++[-–]\d++)
    | (?<=[a-z][.,*_]\ )\d{1,3}:\ \d++[-–]\d++(?=\.)
    | (?<=[a-z]:\ )(?P<range>\d{1,4}[-–]\d{1,4})(?=\.(?!\d))
    | \d{1,4}+(?:[-–〜~]\d{1,4})?(?:頁|ページ)(?=[。、.,)]|を?参照|$)
"""
_AFTER_A_SIGN = rf"""
      §§?\ ?{_NUMBER} | \#\d{{4,}}
    | 第\ ?\d{{1,4}}\ ?[条項章節巻号版] | (?<![一-鿿])[図表]\ ?\d{{1,3}}(?:[-.]\d{{1,3}})?(?!\d)
    | (?:(?<=[:;,.]\ )|(?<=\band\ )|(?<=\bor\ )|(?<=[、。]))\(\d\d?\)(?=\ [A-Za-z]|\ ?[ぁ-鿿])
"""
_NUMBERED_LINE = r"""
    [ \t>]{0,12}(?:\#{1,6}\ |[-*]\ )?\*{0,2}(?:
        (?P<item>\(?\d{1,3}(?:\)|\.(?!\d)))(?=\*{0,2}[ \t]{1,8}[^\s|]|[ぁ-鿿])
      | (?P<heading>\d\d?(?:\.\d\d?){1,4})\.?(?=[ \t][A-Z][a-z]|\ [ぁ-鿿]) )
"""
# The look-aheads only save time: most places in a long page fail at one of them.
_REFERENCE = re.compile(
    rf"""
    (?<![A-Za-z\d])(?![a-z]++\ [a-z])(?:
        ^{_NUMBERED_LINE}
      | (?=[a-z\d-]{{1,40}}+(?::/|\.[a-z]))(?:{_ADDRESS})
      | (?=[A-Za-z]{{1,10}}+[-.:]?\ ?\d)(?:{_AFTER_A_WORD})
      | (?=\d)(?:{_IN_DIGITS})
      | (?=[§\#第図表(])(?:{_AFTER_A_SIGN})
    )""",
    re.VERBOSE | re.MULTILINE,
)
# An encyclopaedia starts each of its references with a link back to the text.
_IN_A_REFERENCE = re.compile(r"(?m)^(?:\d{1,3}\. |- )?[\^↑].*\Z")
_WORD = re.compile(r" ([a-z]+)")


def references(text: str) -> Iterator[tuple[int, int]]:
    """Where the references in narrowed text start and end."""
    every = list(_REFERENCE.finditer(text))
    headings = {found["heading"] for found in every if found["heading"]}
    for found in every:
        is_alone = (
            found["heading"] and "#" not in found[0] and _is_alone(found["heading"], headings)
        )
        if not (is_alone or _is_an_amount(found, text[found.end() : found.end() + 30].lower())):
            yield found.span()


def _is_alone(number: str, headings: set[str]) -> bool:
    """Whether no heading's number leads to or from this one, as with "4.5 Stars on average"."""
    major, minor, *deeper = map(int, number.split("."))
    beside = [(major, minor - 1), (major, minor + 1), (major + 1, 1), (major - 1, 1)]
    return not deeper and headings.isdisjoint(
        f"{a}.{b}" for a, b in beside[: 4 if minor == 1 else 2]
    )


def _is_an_amount(found: re.Match[str], after: str) -> bool:
    """Whether what follows shows otherwise, as in "3.2 Million" and "a section 40 km long"."""
    if found["range"]:
        return not _IN_A_REFERENCE.search(found.string, max(found.start() - 400, 0), found.start())
    if found["item"]:
        word = _WORD.match(after)
        return bool(word and word[1] in MONTHS and after[word.end() + 1 :][:4].isdigit())
    if not (found["heading"] or found["part"]):
        return False
    numeral = numeral_at(f"1{after}", 0)
    return bool(numeral and numeral.scale > 1) or unit_after(after, 0)[1] > 0
