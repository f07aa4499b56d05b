"""The order in which a person reads a slide. The file has only the order of drawing."""

from typing import NamedTuple

from agents.sources.files.readers.ooxml.graphics import INCH

OVERLAP = INCH / 8
"""Boxes are larger than their text, so neighbours often overlap by this much."""
DEEPEST = 30


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def span(self, across: bool) -> tuple[float, float]:
        start, length = (self.left, self.width) if across else (self.top, self.height)
        return start, start + length


Placed = tuple[Box, str]


def in_reading_order(texts: list[Placed], depth: int = 0) -> list[Placed]:
    """Cuts at the widest gap, again and again, so that a figure stays with its label."""
    widest, across = max((_widest_gap(texts, way), way) for way in (False, True))
    if widest <= -OVERLAP or depth == DEEPEST:
        return sorted(texts, key=lambda it: (it[0].top, it[0].left))
    parts: list[list[Placed]] = []
    for gap, text in _with_gaps(texts, across):
        if not parts or gap >= widest - OVERLAP / 8:
            parts.append([])
        parts[-1].append(text)
    return [text for part in parts for text in in_reading_order(part, depth + 1)]


def _widest_gap(texts: list[Placed], across: bool) -> float:
    return max((gap for gap, _ in _with_gaps(texts, across)[1:]), default=-OVERLAP)


def _with_gaps(texts: list[Placed], across: bool) -> list[tuple[float, Placed]]:
    """The texts from the left or from the top, each with the clear space before it."""
    found, reach = [], float("-inf")
    for text in sorted(texts, key=lambda it: it[0].span(across)):
        start, end = text[0].span(across)
        found.append((start - reach, text))
        reach = max(reach, end)
    return found
