"""Text above or below the line, written so that it cannot run into the figure beside it."""

import re
import unicodedata

from agents.editorial.characters import SUBSCRIPTS, SUPERSCRIPTS

_NUMBERS = re.compile(r"[\s,.+−–()*※†-]*+\d[\d\s,.+−–()*※†-]*+")
_ON_THE_LINE = re.compile(r"(?i)[\W⁰¹²³⁴⁵⁶⁷⁸⁹]*|st|nd|rd|th|(?:\s*\[[^\[\]]*\])+\s*")
_FRACTION = re.compile(r"(?<![⁰¹²³⁴⁵⁶⁷⁸⁹])([⁰¹²³⁴⁵⁶⁷⁸⁹]++)[/⁄]([₀-₉]++)")
LONGEST_MARK = 24


def raised(text: str) -> str:
    """A note mark or an exponent: digits become ¹²³, and letters go in brackets."""
    if _NUMBERS.fullmatch(text):
        return unicodedata.normalize("NFKC", text).translate(SUPERSCRIPTS)
    if _ON_THE_LINE.fullmatch(text):
        return text
    # Longer text was raised only to make it small.
    return f"[^{text.strip()}]" if len(text) <= LONGEST_MARK else f" {text} "


def with_fractions(text: str) -> str:
    """The text with ¹/₂ as 1/2, apart from any whole number before it."""

    def plain(found: re.Match[str]) -> str:
        follows_digit = text[found.start() - 1 : found.start()].isdigit()
        return " " * follows_digit + unicodedata.normalize("NFKC", f"{found[1]}/{found[2]}")

    return _FRACTION.sub(plain, text)


def lowered(text: str) -> str:
    """An index, as in CO₂."""
    if _NUMBERS.fullmatch(text):
        return text.translate(SUBSCRIPTS)
    return f" {text} " if len(text) > LONGEST_MARK or text[:1].isdigit() else text
