"""Each number and date is in the source cited for it."""

from collections.abc import Iterator

from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.source_text import SourceText, closest_passage, names
from agents.editorial.checks.wording import is_japanese
from agents.editorial.figures.claims import ClaimedFigure, claimed_figures
from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Finding


def check_figures(draft: CheckInput) -> Iterator[Finding]:
    for position, sentence in enumerate(draft.sentences):
        if (cited := draft.cited([position])) is None:
            continue
        sources = draft.sources if sentence.heading else cited
        for claim in claimed_figures(sentence):
            if not (claim.needs_citation or cited) or any(_gives(s, claim) for s in sources):
                continue
            if sentence.heading and not draft.complete:
                continue
            kind = "heading" if sentence.heading else "missing" if cited else "uncited"
            blanks = {"figure": claim.written, "source": names(cited)}
            passage = _instead(sources, sentence.text, claim)
            yield draft.finding(sentence, "figure", kind, passage, **blanks)


def _gives(source: SourceText, claim: ClaimedFigure) -> bool:
    return source.figures.bears_out(claim.figure) or (
        not claim.needs_citation and source.figures.has_in_a_name(claim.figure)
    )


def _instead(sources: list[SourceText], text: str, claim: ClaimedFigure) -> Passage | None:
    """What the sources say on the matter. With no words in common, a figure of the same kind."""
    alike = [source for source in sources if source.japanese == is_japanese(text)]
    if passage := closest_passage(alike, text):
        return passage
    for source in sources:
        if (at := source.figures.first_like(claim.figure)) is not None:
            return source.closest(source.text[max(at - 20, 0) : at + 30])[1]
    return None
