"""From approved research to the first version: it is written, then edited once, then checked."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import replace

from agents.concurrency import both
from agents.contract import Action
from agents.editorial.checks.brief import length_of
from agents.editorial.document.markdown import cited
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Passage
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Research
from agents.errors import StepError
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.critique import CRITIQUE, BackedPoint, CritiqueInput
from agents.llm.jobs.writer.edit import EDIT, EditInput
from agents.llm.jobs.writer.write import WRITE
from agents.runtime.nodes import stage
from agents.stages.drafting import versions
from agents.stages.drafting.backing import evidence_of
from agents.stages.drafting.dossier import Dossier, dossier_for
from agents.stages.drafting.fix import Fixer
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Change, Turn

log = logging.getLogger(__name__)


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
    versions.begin_progress(turn, with_edit=is_edited)
    written = await turn.steps.ask(WRITE, dossier.given)
    proposal = Proposal(written.markdown.strip() + "\n", research)
    if is_edited:
        turn.progress.advance()
        proposal = await _edited(turn, proposal, dossier)
    draft = await versions.reviewed(turn, proposal)
    cut = turn.text("source.cut_short", names=", ".join(dossier.cut_short)) * bool(
        dossier.cut_short
    )
    return draft.model_copy(update={"left_out": f"{cut} {written.left_out}".strip()})


async def _edited(turn: Turn, first: Proposal, dossier: Dossier) -> Proposal:
    """The text after the writer has acted once on the reviewer's points and on code's."""
    sections, length = (
        Part.all_of(first.text),
        length_of(first.text, turn.brief.terms.length, turn.language),
    )
    # The reviewer is to find the best material in the sources, not in the researcher's choice.
    whole = dossier.given.model_copy(update={"research": ()}) if dossier.pages else dossier.given
    evidence = await evidence_of(turn, first.research)
    critique, problems = await both(
        turn.steps.ask(CRITIQUE, CritiqueInput(dossier=whole, sections=sections, length=length)),
        Fixer(turn, first, dossier, evidence).problems_by_code(),
    )
    found = (
        BackedPoint(section=it.section, fix=f"{it.sentence} {it.problem}".strip())
        for it in problems
    )
    if not (points := (*critique.points, *found)):
        return first

    def passages(ids: Iterable[str]) -> list[Passage]:
        return [evidence.passages[id_] for id_ in ids if id_ in evidence.passages]

    named = passages(id_ for point in points for id_ in point.passages)
    concerned = {point.section for point in points}
    in_use = passages(cited("".join(it.markdown for it in sections if it.section in concerned)))
    narrow = await asyncio.to_thread(dossier.narrowed, in_use, named)
    asked = replace(first, points_asked=tuple(point.fix for point in critique.points))
    try:
        given = EditInput(
            dossier=narrow,
            sections=sections,
            length=length,
            essentials=critique.essentials,
            points=points,
        )
        return replace(asked, text=(await turn.steps.ask(EDIT, given)).applied_to(sections))
    except StepError as failure:
        # The editor still gets the draft, and its review says what is open.
        failure.log(log)
        return asked
