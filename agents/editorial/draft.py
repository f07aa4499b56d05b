"""One version of the article, with its review."""

from agents.editorial.research import Note
from agents.editorial.value import Value


class Point(Value):
    """Something the reviewer wants fixed."""

    section: int
    fix: str


class Review(Value):
    works: tuple[str, ...]
    points: tuple[Point, ...]


class Draft(Value):
    number: int
    text: str
    review: Review
    research: str
    """Where on the shelf the research behind it is."""
    previous: str | None = None
    """Where on the shelf the version before it is."""
    notes: tuple[Note, ...] = ()
