"""Tells the spaces between words from the other gaps for which PDFium infers a space."""

from bisect import bisect_left
from collections.abc import Iterator

from agents.sources.files.readers.pdf.characters import Characters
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
                it.objects[at] != it.objects[at - 1]
                or it.lefts[at] - it.rights[at - 1] > 0.45 * (it.tops[at] - it.bottoms[at])
            ):
                yield at


def without_gaps_in_words(it: Characters) -> str:
    """Recognised text is spread to fit the scan, so if it has spaces, other gaps mean nothing."""
    letters = list(it.text)
    gaps = [place for place in it.inferred if letters[place] == " "]
    for place in gaps if len(gaps) < 0.7 * it.text.count(" ") else ():
        at = bisect_left(it.places, place)
        if 0 < at < len(it.places) and it.lefts[at] - it.rights[at - 1] < 0.3 * (
            it.tops[at] - it.bottoms[at]
        ):
            letters[place] = NOTHING
    return "".join(letters)


def without_gaps_in_japanese(it: Characters, text: str) -> str:
    """The text with `NOTHING` for each space that was only inferred beside a Japanese letter."""
    if not JAPANESE_LETTER.search(text):
        return text
    letters = list(text)
    for place in it.inferred:
        if JAPANESE_LETTER.search(text, place - 1, place + 2) or (
            it.vertical and text[place] != " "
        ):
            letters[place] = NOTHING
    return "".join(letters)
