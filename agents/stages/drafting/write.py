"""From approved research to the first version: it is written, then edited once, then checked."""

from agents.contract import Action
from agents.editorial.document.images import shown_images
from agents.editorial.model.draft import Draft
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Research
from agents.llm.jobs.writer.write import WRITE
from agents.runtime.nodes import stage
from agents.stages.drafting.dossier import dossier_for
from agents.stages.drafting.editing_pass import edited_once
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Change, Turn
from agents.stages.versioning import versions

_TO_CHECK = 10_000
"""The tokens that it takes to judge and review a short article."""


@stage
async def write(turn: Turn) -> Change:
    draft = await _first_draft(turn, await turn.research())
    # Nothing shows whether a first draft has followed a note, so none is ticked.
    why = turn.text("ruling.for_the_writer")
    rulings = [Ruling(note=note, applied=False, why=why) for note in turn.piece.notes]
    return await versions.add_version(turn, draft, rulings, Action.APPROVE)


async def write_ahead(turn: Turn) -> None:
    """Takes the steps that Approve would ask for. Fan-outs seldom become articles."""
    research = await turn.research()
    if research.can_be_written and research.summary is None:
        await _first_draft(turn, research)


async def _first_draft(turn: Turn, research: Research) -> Draft:
    dossier = await dossier_for(turn, research, None)
    is_edited = dossier.given.format.apply_review
    reads = 2 if is_edited else 1  # The editing pass reads the whole dossier again.
    await turn.steps.afford([(WRITE, dossier.given)], lambda tokens: reads * tokens + _TO_CHECK)
    versions.begin_progress(turn, with_edit=is_edited)
    written = await turn.steps.ask(WRITE, dossier.given)
    proposal = Proposal(written.markdown.strip() + "\n", research)
    if is_edited:
        turn.progress.advance()
        proposal = await edited_once(turn, proposal, dossier)
    draft = await versions.reviewed(turn, proposal)
    remarks = [written.left_out]
    attached = turn.state.scope.images
    if unplaced := [name for name in attached if name not in shown_images(draft.text, attached)]:
        remarks.append(turn.text("details.unplaced", names=", ".join(unplaced)))
    if dossier.cut_short:
        remarks.insert(0, turn.text("source.cut_short", names=", ".join(dossier.cut_short)))
    return draft.model_copy(update={"left_out": " ".join(remarks).strip()})
