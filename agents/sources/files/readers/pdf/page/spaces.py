"""Tells the spaces between words from the other gaps for which PDFium infers a space."""

from bisect import bisect_left
from collections.abc import Iterator

from agents.sources.files.readers.pdf.page.characters import Characters
from agents.sources.files.readers.pdf.shapes import JAPANESE_LETTER

NOTHING = "\0"
"""Stands in the text where a space was taken out, so that each character keeps its place."""


def placed_apart(it: Characters) -> Iterator[int]:
    """The characters after a gap that is no space between words. Some programs type no spaces
    at all, and then only a gap between digits tells, if it is not a thin space."""
    gaps = [place for place in it.inferred if it.text[place] == " "]
    types_spaces = len(gaps) < max(0.9 * it.text.count(" "), 20)
    for place in gaps:
        around = it.text[place - 1 : place + 2 : 2]
        if around.isdecimal() or (types_spaces and not JAPANESE_LETTER.search(around)):
            at = bisect_left(it.places, place)
            if 0 < at < len(it.places) and (
                it.objects[at] != it.objects[at - 1] or _gap(it, at) > 0.45
            ):
                yield at


def without_false_spaces(it: Characters, text: str, recognised: bool) -> str:
    """The text with `NOTHING` for each space that was inferred beside a Japanese letter, or inside
    a recognised word that was spread to fit the scan."""
    gaps = {place for place in it.inferred if text[place] == " "} if recognised else set()
    spread = gaps if len(gaps) < 0.7 * text.count(" ") else set()
    if not spread and not JAPANESE_LETTER.search(text):
        return text
    letters = list(text)
    for place in it.inferred:
        if (
            JAPANESE_LETTER.search(text, place - 1, place + 2)
            or (it.vertical and text[place] != " ")
            or (place in spread and _gap(it, bisect_left(it.places, place)) < 0.3)
        ):
            letters[place] = NOTHING
    return "".join(letters)


def _gap(it: Characters, at: int) -> float:
    """The room before a character, in its height."""
    inside = 0 < at < len(it.places) and it.tops[at] > it.bottoms[at]
    return (it.lefts[at] - it.rights[at - 1]) / (it.tops[at] - it.bottoms[at]) if inside else 1
