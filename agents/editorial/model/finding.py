"""What a check looks at, and what it reports."""

from typing import Literal

from agents.editorial.model.evidence import Passage
from agents.editorial.model.value import Value

SentenceKind = Literal["sentence", "heading", "quotation", "code"]
Operation = Literal["sum", "difference", "ratio", "percentage", "percentage_change"]
NOT_BACKED = ("claim", "figure", "quote")
"""The rules of the findings which say that a source does not back a sentence."""


class Sentence(Value):
    line: int
    """Where it starts in the draft, counted from 1."""
    text: str
    """As a reader sees it: no Markdown, and no citation markers."""
    cites: tuple[str, ...] = ()
    """The passage ids or link targets in it or, if it has none, those in its paragraph."""
    cites_itself: bool = False
    """The citations are its own, not its paragraph's."""
    heading: bool = False
    quoted: bool = False
    """It stands in a block quote."""
    aside: bool = False
    """It stands beside the running text: in a footnote, a list of sources, alt text or a tag."""
    code: bool = False
    """It is a whole block of code, which only a model reads."""

    @property
    def kind(self) -> SentenceKind:
        if self.code:
            return "code"
        return "heading" if self.heading else "quotation" if self.quoted else "sentence"


class Working(Value):
    """How a figure was worked out from others."""

    figure: str
    operation: Operation
    operands: tuple[str, ...]


class Finding(Value):
    rule: str
    line: int
    text: str
    """The sentence."""
    message: str
    passage: Passage | None = None
    """What the source says at the place that matters, where there is one."""
