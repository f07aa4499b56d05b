"""What a check looks at, and what it reports."""

from agents.editorial.model.evidence import Passage
from agents.editorial.model.value import Value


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


class Finding(Value):
    rule: str
    line: int
    text: str
    """The sentence."""
    message: str
    passage: Passage | None = None
    """What the source says at the place that matters, where there is one."""
