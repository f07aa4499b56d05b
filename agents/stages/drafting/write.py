"""From approved research to the first version."""

from agents.contract import Action
from agents.editorial.model.notes import Ruling
from agents.llm.jobs.writer.write import WRITE
from agents.runtime.nodes import stage
from agents.stages.drafting import versions
from agents.stages.drafting.evidence import evidence_of
from agents.stages.drafting.fix import Fixer
from agents.stages.drafting.proposal import Proposal, write_input
from agents.stages.drafting.review import review
from agents.stages.turn import Change, Turn


@stage
async def write(turn: Turn) -> Change:
    versions.begin_progress(turn)
    draft = await versions.reviewed(turn, await _first_draft(turn))
    # Nothing shows whether a first draft has followed a note, so none is ticked.
    why = turn.text("ruling.for_the_writer")
    rulings = [Ruling(note=note, applied=False, why=why) for note in turn.piece.notes]
    return await versions.add_version(turn, draft, rulings, Action.APPROVE)


async def write_ahead(turn: Turn) -> None:
    """Takes the steps that Approve would ask for. Fan-outs seldom become articles."""
    research = await turn.research()
    if research.has_facts and research.summary is None:
        await review(turn, await _first_draft(turn))


async def _first_draft(turn: Turn) -> Proposal:
    research = await turn.research()
    given = await write_input(turn, research, None)
    fixer = Fixer(turn, Proposal("", research), given, await evidence_of(turn, research))
    listener = fixer.while_written() if research.passages else None
    manuscript = await turn.steps.ask(WRITE, given, listener)
    return Proposal(manuscript.markdown.strip() + "\n", research)
