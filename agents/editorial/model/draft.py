"""One version of the article, with its review."""

from datetime import datetime

from agents.editorial.document.article import section_numbers
from agents.editorial.model.audit import Audit
from agents.editorial.model.evidence import Page
from agents.editorial.model.research import Research
from agents.editorial.model.value import Ref, Value

WISHES_KEPT = 12


class Point(Value):
    """Something the reviewer wants fixed."""

    section: int
    fix: str


class Opinion(Value):
    """What somebody else's agent said of a draft, or why it said nothing."""

    reviewer: str
    text: str = ""
    failure: str | None = None


class Review(Value):
    works: tuple[str, ...]
    points: tuple[Point, ...]


class Draft(Value):
    number: int
    text: str
    review: Review
    audit: Audit
    opinions: tuple[Opinion, ...] = ()
    research: Ref[Research] | None
    previous: "Ref[Draft] | None" = None
    made_at: datetime
    uploaded_by: str | None = None
    based_on: int | None = None
    """The version that an upload was edited from."""
    restores: int | None = None
    own_words: tuple[str, ...] = ()
    """What people wrote themselves, which no automatic fix may touch."""
    links: dict[str, Ref[Page]] = {}
    """The page behind each address that people linked and we could read."""
    wishes: tuple[str, ...] = ()
    """The latest notes of all rounds so far, which later rounds must not undo."""

    @property
    def open_points(self) -> tuple[Point, ...]:
        numbers = section_numbers(self.text)
        found = (
            Point(section=numbers[finding.line - 1], fix=f"{finding.text} ({finding.message})")
            for finding in self.audit.findings
        )
        outside = (Point(section=0, fix=each.text) for each in self.opinions if each.text)
        return (*found, *self.review.points, *outside)
