"""A second reader edits the first draft once, against the brief and the whole sources."""

import logging
from dataclasses import replace

from agents.editorial.checks.brief import length_of
from agents.editorial.document.images import shown_images
from agents.errors import StepError
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.edit import EDIT, EditInput
from agents.stages.drafting.backing.evidence import evidence_of
from agents.stages.drafting.dossier import Dossier
from agents.stages.drafting.fix import Fixer
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Turn

log = logging.getLogger(__name__)


async def edited_once(turn: Turn, first: Proposal, dossier: Dossier) -> Proposal:
    """The edited text, in which what code finds is mended too."""
    evidence = await evidence_of(turn, first.research)
    # The editor is to find the best material in the sources, not in the researcher's choice.
    whole = dossier.given.model_copy(update={"research": ()}) if dossier.pages else dossier.given
    given = EditInput(
        dossier=whole,
        sections=Part.all_of(first.text),
        length=length_of(first.text, turn.brief.terms.length, turn.language),
        problems=tuple(await Fixer(turn, first, dossier, evidence).problems_by_code()),
    )
    try:
        text = (await turn.steps.ask(EDIT, given)).applied_to(given.sections)
    except StepError as failure:
        # People still get the draft, and its review says what is open.
        failure.log(log)
        return first
    placed = shown_images(first.text, turn.state.scope.images)
    return replace(first, text=text) if len(shown_images(text, placed)) == len(placed) else first
