"""Compares the figures of two wordings of one text."""

import re

from agents.editorial.figures.claims import ClaimedFigure, claimed_figures
from agents.editorial.figures.stated import figures_of_draft
from agents.editorial.model.finding import Sentence


def figures_not_in(text: str, other: str, *, every_number: bool = True) -> list[str]:
    """Those that the other does not bear out. `every_number` includes counts, as in "7 ways"."""
    stated, claims = figures_of_draft(other), list[ClaimedFigure]()
    for line in text.splitlines():
        claims += claimed_figures(Sentence(line=1, text=line))
        if every_number:
            strict = claimed_figures(Sentence(line=1, text=line, cites_itself=True))
            claims += (it for it in strict if re.search(r"\d", it.written))
    return [
        claim.written
        for claim in dict.fromkeys(claims)
        if not stated.bears_out(claim.figure._replace(subject=""))
        and not stated.has_in_a_name(claim.figure, claim.name)
    ]
