"""A figure that was worked out follows from figures in the cited source."""

from collections.abc import Sequence
from typing import NamedTuple

from agents.editorial.checks.figure import figure_finding, missing_figures
from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.text.source_text import SourceText
from agents.editorial.figures.arithmetic import agrees, amount_of, computed, spelt
from agents.editorial.figures.claims import ClaimedFigure, claimed_figures
from agents.editorial.figures.marks import without_marks
from agents.editorial.figures.meanings import Amount, Figure, Hedge, Sign
from agents.editorial.figures.scanning import figures_in
from agents.editorial.figures.units import PERCENT
from agents.editorial.model.finding import Finding, Working

_THE_WHOLE = Amount(100, PERCENT)


class Worked(NamedTuple):
    findings: Sequence[Finding]
    """The sentence's figure finding, if one is left."""


def check_workings(draft: CheckInput, position: int, workings: Sequence[Working]) -> Worked | None:
    """How the sentence's figures stand once `workings` are recomputed. None if none can be."""
    sentence = draft.sentences[position]
    sources = draft.sources if sentence.heading else draft.cited([position]) or []
    claimed, right = list(claimed_figures(sentence)), list[ClaimedFigure]()
    for working in workings:
        operands = [it for text in working.operands if (it := _stated(text, sources))]
        complete = len(operands) == len(working.operands)
        if not (result := computed(working.operation, operands) if complete else None):
            continue
        meant = [it for it in claimed if _is_meant(it.figure, working.figure)]
        agreeing = [it for it in meant if agrees(it.figure, result, working.operation)]
        if meant and not agreeing:
            blanks = {
                "figure": meant[0].written,
                "operands": ", ".join(f"“{it}”" for it in working.operands),
                "result": spelt(result, meant[0].figure),
            }
            return Worked([draft.finding(sentence, "figure", "miscalculated", None, **blanks)])
        right += agreeing
    if not right:
        return None
    left = [it for it in missing_figures(draft, position) if it not in right]
    return Worked([figure_finding(draft, position, left)] if left else [])


def _stated(text: str, sources: Sequence[SourceText]) -> Figure | None:
    """The figure that the text spells, if a source has exactly that."""
    for figure in figures_in(without_marks(f" {text}"))[:1]:
        exact = figure._replace(hedge=Hedge.NONE, sign=Sign.EITHER)
        if amount_of(figure) == _THE_WHOLE or any(it.figures.bears_out(exact) for it in sources):
            return figure
    return None


def _is_meant(figure: Figure, written: str) -> bool:
    amount, named = amount_of(figure), map(amount_of, figures_in(written))
    return any(amount and it and it.value == amount.value for it in named)
