"""What is on a page, in points. The page is turned so that its text runs right, and y runs up."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

JAPANESE = "\u2e80-\u9fff\uf900-\ufaff\uff01-\uff9f"
"""For a character class: the scripts that are written without spaces."""
JAPANESE_LETTER = re.compile(f"[{JAPANESE}]")


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return max(self.right - self.left, 0) * max(self.top - self.bottom, 0)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def height_of(self, y: float) -> float:
        """0 at the bottom and 1 at the top."""
        return (y - self.bottom) / (self.top - self.bottom or 1)

    def turned(self, quarters: int) -> "Box":
        """The box, once the page is turned clockwise."""
        left, bottom, right, top = self
        for _ in range(quarters):
            left, bottom, right, top = bottom, -right, top, -left
        return Box(left, bottom, right, top)


@dataclass(slots=True)
class Span:
    """Text in one size, on one baseline, with no wide gap in it."""

    text: str
    left: float
    right: float
    y: float
    size: float
    order: int
    """Its place in the order of drawing."""
    end: int
    """The place of whatever was drawn next."""
    spaced: bool = False
    """Whether a space was typed before it."""
    apart: bool = False
    """Whether it was placed by itself, as the next cell of a tight table is."""


@dataclass(slots=True)
class Line:
    cells: list[Span]
    """The stretches of text between wide gaps, from the left."""
    y: float
    size: float
    text: str

    @property
    def left(self) -> float:
        return self.cells[0].left

    @property
    def right(self) -> float:
        return self.cells[-1].right


class Drawing(NamedTuple):
    """What a page shows besides text."""

    images: list[Box]
    paths: list[Box]
    across: list[Box]
    """Thin horizontal rules."""
    down: list[Box]
    """Thin vertical rules."""


@dataclass(slots=True)
class Sheet:
    """A page, as it is read."""

    box: Box
    drawing: Drawing
    lines: list[Line]
    asides: list[str]
    """Text that runs in another direction."""
    garbled: bool


def usual_size(texts: Iterable[Span | Line]) -> float:
    """The size in which most of the text is set."""
    sizes = Counter[float]()
    for each in texts:
        sizes[each.size] += len(each.text)
    return max(sizes, key=sizes.__getitem__, default=10)
