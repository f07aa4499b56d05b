"""One version of the article, with its review."""

from collections.abc import Iterable
from datetime import datetime

from agents.editorial.document.article import Grain, section_numbers
from agents.editorial.model.audit import Audit
from agents.editorial.model.brief import Terms
from agents.editorial.model.details import DetailName, Details, StoredImage
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding
from agents.editorial.model.origin import Origin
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


class Reason(Value):
    """Why the writer changed a fact in the team's own text."""

    why: str
    passage: Passage | None = None


class Review(Value):
    works: tuple[str, ...]
    points: tuple[Point, ...]
    misses: tuple[str, ...] = ()
    """How the piece as a whole is unfinished, or fails to do what was asked."""

    def findings(self, language: str) -> list[Finding]:
        messages = (say(language, "brief.missed", how=miss) for miss in self.misses)
        return [Finding(rule="brief", line=1, text="", message=it) for it in messages]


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
    merged: bool = False
    """The upload was merged with the changes made since that version."""
    restores: int | None = None
    made_from: int | None = None
    """For a companion, the version of the main piece that it rests on."""
    checked: str = ""
    """For a companion, what it was compared with, and how."""
    own_words: tuple[str, ...] = ()
    """What people wrote themselves, which no automatic fix may touch."""
    links: dict[str, Ref[Page]] = {}
    """The page behind each address that people linked and we could read."""
    wishes: tuple[str, ...] = ()
    """The latest notes of all rounds so far, which later rounds must not undo."""
    passages: tuple[Passage, ...] = ()
    """The passages that the text cites. They need not be among the research's."""
    terms: Terms = Terms()
    passed_over: tuple[str, ...] = ()
    """The latest of the reviewer's points that people saw and did not ask for."""
    left_out: str = ""
    """What the writer of a first draft could not include, for the editor."""
    origin: Origin | None = None
    reasons: tuple[Reason, ...] = ()
    details: Details = Details()
    chosen: tuple[DetailName, ...] = ()
    """The details that people have set, which the desk leaves alone."""
    images: dict[str, StoredImage] = {}
    """The attached images that the text shows, by name."""

    @property
    def image_hashes(self) -> dict[str, str]:
        return {name: image.sha256 for name, image in self.images.items()}

    def reads_as(self, other: "Draft") -> bool:
        """Whether all that a sign-off covers is the same in both."""
        return (self.text, self.details, self.images) == (other.text, other.details, other.images)

    @property
    def grain(self) -> Grain:
        return grain_of(self.origin)

    @property
    def open_points(self) -> tuple[Point, ...]:
        numbers = section_numbers(self.text, self.grain)
        found = (
            Point(section=numbers[finding.line - 1], fix=_in_words(finding))
            for finding in self.audit.findings
        )
        outside = (Point(section=0, fix=each.text) for each in self.opinions if each.text)
        # The reviewer numbers whole sections.
        starts = dict(reversed(list(zip(section_numbers(self.text), numbers, strict=True))))
        points = (Point(section=starts.get(it.section, 0), fix=it.fix) for it in self.review.points)
        return (*found, *points, *outside)


def grain_of(origin: Origin | None) -> Grain:
    """The unit of editing. The team's own text goes by block, so that the rest keeps its bytes."""
    return "block" if origin else "section"


def words_still_in(text: str, own_words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words for words in own_words if words and words in text))


def _in_words(finding: Finding) -> str:
    return f"{finding.text} ({finding.message})" if finding.text else finding.message
