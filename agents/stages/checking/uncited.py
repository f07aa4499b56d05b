"""An author's figures that have no citation: a given source backs them, or the author must.

Two remain findings: a sentence that the model finds contradicted, and a heading's figure, in a
draft that cites, that is in neither a source nor the list to vouch for.
"""

from functools import cached_property

from agents.editorial.checks.figure import figure_finding, missing_figures
from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.text.source_text import SourceText, source_text
from agents.editorial.figures.claims import ClaimedFigure
from agents.editorial.figures.stated import StatedFigures, figures_of_draft
from agents.editorial.model.audit import ToVouch
from agents.editorial.model.evidence import Page, Source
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
        if not evidence.author or evidence.strict or sentence.code or self._is_cited(position):
            return None
        if self.are_the_desks(position):
            return None
        figures = tuple(dict.fromkeys(it.written for it in self._unbacked(position)))
        return ToVouch(line=sentence.line, text=sentence.text, figures=figures) if figures else None

    def are_the_desks(self, position: int) -> bool:
        """Whether the sentence has a figure that neither a source nor a person gave."""
        if self._evidence.as_written is None:
            return False
        return not all(self._theirs.bears_out(it.figure) for it in self._unbacked(position))

    @cached_property
    def _theirs(self) -> StatedFigures:
        return figures_of_draft(self._evidence.as_written or "")

    def _is_cited(self, position: int) -> bool:
        """A heading answers to all the sources, unless it repeats the author's own figures."""
        if not self._draft.sentences[position].heading:
            return bool(self._draft.cites[position])
        return self._cites_anything and not all(
            self._uncited_text.figures.bears_out(it.figure) for it in self._unbacked(position)
        )

    @cached_property
    def _uncited_text(self) -> SourceText:
        pairs = zip(self._draft.sentences, self._draft.cites, strict=True)
        text = "\n".join(it.text for it, cites in pairs if not (cites or it.heading or it.code))
        return source_text(Page(source=Source(address="", title=""), text=text))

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
