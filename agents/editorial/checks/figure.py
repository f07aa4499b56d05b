"""Each number and date is in the source cited for it."""

import re
from collections.abc import Iterator, Sequence

from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.text.source_text import SourceText, closest_passage, names
from agents.editorial.checks.text.wording import is_japanese
from agents.editorial.figures.claims import ClaimedFigure, claimed_figures
from agents.editorial.figures.numerals import POWER, RAISED
from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Finding
from agents.messages import say

OTHERS_NAMED = 4


def check_figures(draft: CheckInput) -> Iterator[Finding]:
    for position in range(len(draft.sentences)):
        if missing := missing_figures(draft, position):
            yield figure_finding(draft, position, missing)


def missing_figures(draft: CheckInput, position: int) -> list[ClaimedFigure]:
    """The figures of a sentence that need a source, and that its sources do not give."""
    sentence, cited = draft.sentences[position], draft.cited([position])
    if cited is None or (sentence.heading and not draft.complete):
        return []
    sources = draft.sources if sentence.heading else cited
    return [
        claim
        for claim in claimed_figures(sentence)
        if (claim.needs_citation or cited) and not any(_gives(it, claim) for it in sources)
    ]


def figure_finding(draft: CheckInput, position: int, missing: Sequence[ClaimedFigure]) -> Finding:
    """One finding for all of a sentence's missing figures. It names the first few."""
    sentence, cited = draft.sentences[position], draft.cited([position]) or []
    kind = "heading" if sentence.heading else "missing" if cited else "uncited"
    first, *others = dict.fromkeys(claim.written for claim in missing)
    passage = _instead(draft.sources if sentence.heading else cited, sentence.text, missing[0])
    finding = draft.finding(sentence, "figure", kind, passage, figure=first, source=names(cited))
    if not others:
        return finding
    named = ", ".join(f"“{it[:40]}”" for it in others[:OTHERS_NAMED])
    named += "…" * (len(others) > OTHERS_NAMED)
    more = say(draft.language, "check_figure.others", count=len(others), figures=named)
    return finding.model_copy(update={"message": f"{finding.message} {more}"})


def _gives(source: SourceText, claim: ClaimedFigure) -> bool:
    if POWER.fullmatch(claim.written) and re.search(
        rf"(?<![\d.,]){re.escape(claim.written)}(?![\d{RAISED}])", source.page.text
    ):
        return True  # The source's 5² was taken for 5 and a note mark.
    return source.figures.bears_out(claim.figure) or (
        not claim.needs_citation and source.figures.has_in_a_name(claim.figure, claim.name)
    )


def _instead(sources: list[SourceText], text: str, claim: ClaimedFigure) -> Passage | None:
    """The sources' passage on the same matter, or else one with a figure of the same kind."""
    alike = [source for source in sources if source.japanese == is_japanese(text)]
    if passage := closest_passage(alike, text):
        return passage
    for source in sources:
        if (nearby := source.figures.around_first_like(claim.figure)) is not None:
            return source.closest(nearby)[1]
    return None
