"""An author's figures that have no citation: a given source backs them, or the author must."""

from functools import cached_property

from agents.editorial.checks.figure import figure_finding, missing_figures
from agents.editorial.checks.input import CheckInput
from agents.editorial.figures.claims import ClaimedFigure
from agents.editorial.model.audit import ToVouch
from agents.editorial.model.finding import Finding
from agents.stages.checking.evidence import Evidence


class UncitedFigures:
    def __init__(self, draft: CheckInput, evidence: Evidence) -> None:
        self._draft, self._evidence = draft, evidence
        self._cites_anything = any(draft.cites)

    def fault(self, position: int, found: Finding) -> Finding | None:
        """What is left of a finding on figures once the given sources are counted too."""
        if not self._evidence.given:
            return found
        missing = self._unbacked(position)
        return figure_finding(self._draft, position, missing) if missing else None

    def to_vouch(self, position: int) -> ToVouch | None:
        """The sentence's figures, if they are for its author to vouch for, and no error."""
        sentence, evidence = self._draft.sentences[position], self._evidence
        is_cited = self._cites_anything if sentence.heading else self._draft.cites[position]
        if not evidence.author or evidence.strict or is_cited or sentence.code:
            return None
        figures = tuple(dict.fromkeys(it.written for it in self._unbacked(position)))
        return ToVouch(line=sentence.line, text=sentence.text, figures=figures) if figures else None

    def _unbacked(self, position: int) -> list[ClaimedFigure]:
        missing = missing_figures(self._draft, position)
        if not (missing and self._evidence.given) or self._draft.sentences[position].cites_itself:
            return missing
        still = {it.written for it in missing_figures(self._citing_the_given, position)}
        return [it for it in missing if it.written in still]

    @cached_property
    def _citing_the_given(self) -> CheckInput:
        draft, cites = self._draft, {"cites": self._evidence.given}
        sentences = [it.model_copy(update=cites) for it in draft.sentences]
        return CheckInput(sentences, draft.pages, draft.language, draft.unread)
