"""Long text cut down to what a finding shows of it."""

import re

from agents.editorial.checks.text.wording import terms
from agents.editorial.model.finding import Finding

LONGEST = 400

_PIECE = re.compile(r"(?s).{1,200}?(?:[.!?](?:\s+|\Z)|[。！？\n]\s*|\Z)|.{1,200}\s|.{1,200}")


def shortened(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else f"{text[:longest].rstrip()}…"


def excerpt(finding: Finding) -> str:
    """The stretch of the finding's passage that shares most with its sentence and message."""
    text = finding.passage.text if finding.passage else ""
    if len(text) <= LONGEST:
        return text
    pieces: list[str] = _PIECE.findall(text)
    wanted = terms(f"{finding.text} {finding.message}")
    shared = [terms(piece) & wanted for piece in pieces]

    def stretch(start: int) -> range:
        stop, length = start, 0
        while stop < len(pieces) and (length := length + len(pieces[stop])) <= LONGEST:
            stop += 1
        return range(start, max(stop, start + 1))

    best = max(
        map(stretch, range(len(pieces))),
        key=lambda it: (len(set().union(*shared[it.start : it.stop])), len(shared[it.start])),
    )
    words = "".join(pieces[best.start : best.stop]).strip()
    return f"{'…' * (best.start > 0)}{words}{'…' * (best.stop < len(pieces))}"
