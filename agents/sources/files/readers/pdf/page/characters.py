"""The characters of a page, with the room that each takes."""

import math
import re
from collections import Counter
from ctypes import c_double
from dataclasses import dataclass
from itertools import compress, count
from typing import NamedTuple

from agents.sources.files.readers.pdf.page.letters import letters_of
from agents.sources.files.readers.pdf.page.pdfium import (
    Handle,
    character_edges,
    for_each,
    ink_edges,
    raw,
)
from agents.sources.files.readers.pdf.shapes import JAPANESE

SAMPLES = 15
DOWNWARD = 3

_JAPANESE_PAIR = re.compile(f"[{JAPANESE}]\\s*[{JAPANESE}]")


class Setting(NamedTuple):
    """How a character is set."""

    y: float
    size: float
    degrees: int
    """How far its direction is from that of the page's text, from 0 to 180."""


@dataclass
class Characters:
    """A page's text, and lists with an entry for each character that is not a space."""

    text_page: Handle
    text: str
    turn: int
    """The quarter turns clockwise that make the text run to the right."""
    vertical: bool
    inferred: set[int]
    """The places of the spaces that PDFium put in for a gap, and that nobody typed."""
    places: list[int]
    """Where each is in the text."""
    lefts: list[float]
    bottoms: list[float]
    rights: list[float]
    tops: list[float]
    objects: list[int]
    """The address of the object that draws each."""

    def middle(self, at: int) -> tuple[float, float]:
        return (self.lefts[at] + self.rights[at]) / 2, (self.bottoms[at] + self.tops[at]) / 2

    def floating(self, ats: list[int]) -> list[int]:
        """The given characters whose ink lies wholly in the upper part of their boxes."""
        edges = ink_edges(self.text_page, [self.places[at] for at in ats])
        sign, feet = (1, -1, -1, 1)[self.turn], edges[(self.turn + 1) % 4]
        return [
            at
            for at, foot in zip(ats, feet, strict=True)
            if sign * foot > 0.55 * self.bottoms[at] + 0.45 * self.tops[at]
        ]

    def setting(self, at: int) -> Setting:
        place, x, y = self.places[at], c_double(), c_double()
        degrees, scale = _direction(self.text_page, place)
        size = round(abs(raw.FPDFText_GetFontSize(self.text_page, place)) * scale, 1)
        if self.vertical:
            return Setting(self.middle(at)[1] - 0.3 * size, size, 0)
        # A font that draws its own letters may be of any size, whatever size it is set in.
        if not (height := self.tops[at] - self.bottoms[at]) < 4 * size:
            size = round(height, 1)
        raw.FPDFText_GetCharOrigin(self.text_page, place, x, y)
        baseline = (y.value, -x.value, -y.value, x.value)[self.turn]
        return Setting(baseline, size, abs((round(degrees) - 90 * self.turn + 180) % 360 - 180))


def characters_of(text_page: Handle) -> Characters:
    text = letters_of(text_page)
    places = list(compress(count(), map(str.strip, text)))
    sample = places[:: len(places) // SAMPLES + 1]
    turns = Counter(round(_direction(text_page, place)[0] / 90) % 4 for place in sample)
    turn = max(turns, key=turns.__getitem__, default=0)
    if vertical := turn == 0 and _is_vertical(text_page, text):
        turn = DOWNWARD
    lefts, bottoms, rights, tops = character_edges(text_page, places)
    for _ in range(turn):
        lefts, bottoms, rights, tops = bottoms, [-x for x in rights], tops, [-x for x in lefts]
    if vertical:
        _centre_pairs(lefts, bottoms, tops)
    objects = for_each("FPDFText_GetTextObject", text_page.raw, places)
    spaces = list(compress(count(), map(str.isspace, text)))
    inferred = set(compress(spaces, for_each("FPDFText_IsGenerated", text_page.raw, spaces)))
    return Characters(
        text_page, text, turn, vertical, inferred, places, lefts, bottoms, rights, tops, objects
    )


def _centre_pairs(lefts: list[float], bottoms: list[float], tops: list[float]) -> None:
    """In vertical text, two digits stand side by side in the room of one letter."""
    for at in range(1, len(lefts)):
        if abs(lefts[at] - lefts[at - 1]) < 1 and abs(bottoms[at] - tops[at - 1]) < 1:
            bottoms[at], tops[at - 1] = bottoms[at - 1], tops[at]


def _direction(text_page: Handle, place: int) -> tuple[float, float]:
    """The angle of a character's baseline, and the scale of its height."""
    m = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text_page, place, m)
    scale = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)
    backward = raw.FPDFText_GetFontSize(text_page, place) < 0
    return math.degrees(math.atan2(m.b, m.a)) + 180 * backward, scale


def _is_vertical(text_page: Handle, text: str) -> bool:
    """Whether most of the text is Japanese, with each upright letter under the last."""
    pairs = [found.span() for found in _JAPANESE_PAIR.finditer(text)]
    if 8 * len(pairs) < len(text):
        return False
    sample = pairs[:: len(pairs) // SAMPLES + 1]
    places = [place for start, end in sample for place in (start, end - 1)]
    xs, ys, *_ = character_edges(text_page, places)
    under = (ys[n] - ys[n + 1] > abs(xs[n + 1] - xs[n]) for n in range(0, len(places), 2))
    return 2 * sum(under) > len(sample)
