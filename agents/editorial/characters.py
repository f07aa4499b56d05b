"""The classes of characters, and the plain forms of a text, that drafts and sources share."""

import re

WIDE = "[、-鿿！-｠]"
"""A Japanese or Chinese letter or sign. A line break between two of them is no space."""

_ON_THE_LINE = "0123456789+-−–()"
SUPERSCRIPTS = str.maketrans(_ON_THE_LINE, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
SUBSCRIPTS = str.maketrans(_ON_THE_LINE, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎")

UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML, and so a Word file, cannot hold."""


def printable(text: str) -> str:
    """The text with a space for each `UNPRINTABLE` character."""
    return UNPRINTABLE.sub(" ", text)


def letters(text: str) -> str:
    """Only the text's letters and digits, in lower case, for comparing two ways of writing it."""
    return re.sub(r"[\W_]", "", text).casefold()


def without_tags(text: str) -> str:
    """The text as one line in which no `<` opens a tag, for a field that themes print as it is."""
    return re.sub(r"<(?=[A-Za-z/!?])", "＜", " ".join(printable(text).split()))
