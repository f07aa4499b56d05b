"""Text above or below the line, written so that it cannot run into the figure beside it."""

import re

_PLAIN = "0123456789+-−–()"
_RAISED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
_LOWERED = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎")
_NUMBERS = re.compile(r"[\d\s,.+−–()-]*\d[\d\s,.+−–()-]*")
_ON_THE_LINE = re.compile(r"(?i)\W*|st|nd|rd|th|(?:\s*\[[^\[\]]*\])+\s*")
LONGEST_MARK = 24


def raised(text: str) -> str:
    """A note mark or an exponent: digits become ¹²³, and letters go in brackets."""
    if _NUMBERS.fullmatch(text):
        return text.translate(_RAISED)
    if _ON_THE_LINE.fullmatch(text):
        return text
    # Longer text was raised only to make it small.
    return f"[^{text.strip()}]" if len(text) <= LONGEST_MARK else f" {text} "


def lowered(text: str) -> str:
    """An index, as in CO₂."""
    if _NUMBERS.fullmatch(text):
        return text.translate(_LOWERED)
    return f" {text} " if len(text) > LONGEST_MARK or text[:1].isdigit() else text
