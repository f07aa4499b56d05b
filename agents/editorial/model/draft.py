"""One version of the article, with its review."""

from datetime import datetime

from agents.editorial.document.article import section_numbers
from agents.editorial.model.evidence import Page
from agents.editorial.model.finding import Finding
from agents.editorial.model.research import Research
from agents.editorial.model.value import Ref, Value
from agents.messages import say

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


class Audit(Value):
    """How a text stands against its sources and its format's rules."""

    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Finding, ...] = ()
    """Claims on which the model gave no usable verdict."""
    claims: int = 0
    supported: int | None = None
    """None if no model was asked."""
    rules: int = 0
    rules_met: int = 0

    def score(self, language: str) -> str:
        claims = "score.code_only" if self.supported is None else "score.claims"
        parts = (
            self.claims and say(language, claims, supported=self.supported, claims=self.claims),
            self.unchecked and say(language, "score.unchecked", count=len(self.unchecked)),
            self.rules and say(language, "score.policy", met=self.rules_met, rules=self.rules),
            say(language, "score.open", count=len(self.findings)),
        )
        return " · ".join(part for part in parts if isinstance(part, str))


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
