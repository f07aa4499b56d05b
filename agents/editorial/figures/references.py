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

_ADDRESS = r"(?:https?://|www\.)[!#-'*-;=?-Z\\^-{}~]++"
_CITATION = rf"""
      \b(?i:pp?\.|(?:vols?|ch|chap|sec|para|art|figs?)\.|vol(?=\ ))\ ?{_NUMBER}
        (?:,\ \d{{1,4}}[-–]\d{{1,4}} | ,?\ (?i:no\.?|issue)\ ?\d{{1,4}} | \ ?\(\d{{1,4}}\))*+
    | \b(?i:volume)\ \d{{1,4}},?\ (?i:no\.?|number|issue)\ ?\d{{1,4}}
    | \b(?i:is[bs]n)(?:-1[03])?:?\ ?\d[\dXx-]*+(?:\ \d[\dXx]*+){{0,4}}
    | \b(?i:doi|arxiv|pmid|pmc|oclc|jstor|s2cid|bibcode|hdl)[:\ ]\ ?\d[!-{{}}~]*+
    | §§?\ ?{_NUMBER}
"""

_REFERENCE = re.compile(
    rf"""
      {_ADDRESS} | {_CITATION}
    | \b(?:[a-z\d-]{{1,40}}\.){{1,4}}(?:com|org|net|gov|edu|io|uk|jp)/[!-{{}}~]*+
    | \b10\.\d{{4,9}}/[!-{{}}~]++
    # A journal's volume, issue and pages
    | \b\d{{1,4}}\ ?\(\d{{1,4}}(?:[-–/]\d{{1,4}})?\)(?::\ ?e?\d++(?:[-–]\d++)?|,\ \d++[-–]\d++)
    | \#\d{{3,}}
    | 第\ ?\d{{1,4}}\ ?[条項章節巻号版] | (?<![一-鿿])[図表]\ ?\d{{1,3}}(?:[-.]\d{{1,3}})?(?!\d)
    | \d{{1,4}}(?:[-–〜~]\d{{1,4}})?(?:頁|ページ)(?=[。、.,)]|を?参照|$)
    | (?P<part>\b(?:(?i:{_PARTS})|{_CAPITALISED_PARTS}|TABLE|FIGURE)
        (?:s\ (?:{_NUMBER}(?:,\ |\ and\ |\ to\ )){{0,9}}|\ ){_NUMBER}(?:\ of\ \d{{1,4}}\b)?)
    # The number of an item or of a heading
    | ^[ \t>]{{0,12}}(?:\#{{1,6}}\ |[-*]\ )?\*{{0,2}}(?:
        (?P<item>\(?\d{{1,3}}(?:\)|\.(?!\d)))(?=\*{{0,2}}[ \t]{{1,8}}[^\s|]|[ぁ-鿿])
      | (?P<heading>\d\d?(?:\.\d\d?){{1,4}})\.?(?=[ \t][A-Z][a-z]|\ [ぁ-鿿]) )
    | (?:(?<=[:;,.]\ )|(?<=\band\ )|(?<=\bor\ )|(?<=[、。]))\(\d\d?\)(?=\ [A-Za-z]|\ ?[ぁ-鿿])
    """,
    re.VERBOSE | re.MULTILINE,
)
_WORD = re.compile(r" ([a-z]+)")


def references(text: str) -> Iterator[tuple[int, int]]:
    """Where the references in narrowed text start and end."""
    for found in _REFERENCE.finditer(text):
        if not _is_an_amount(found, text[found.end() : found.end() + 30].lower()):
            yield found.span()


def _is_an_amount(found: re.Match[str], after: str) -> bool:
    """Whether what follows shows otherwise, as in "3.2 Million" and "a section 40 km long"."""
    if found["item"]:
        word = _WORD.match(after)
        return bool(word and word[1] in MONTHS and after[word.end() + 1 :][:4].isdigit())
    if not (found["heading"] or found["part"]):
        return False
    numeral = numeral_at(f"1{after}", 0)
    return bool(numeral and numeral.scale > 1) or unit_after(after, 0)[1] > 0
