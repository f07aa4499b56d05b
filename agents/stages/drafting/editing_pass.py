"""The reviewer reads a first draft against the brief and the sources, and the writer acts once."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.concurrency import both
from agents.editorial.checks.brief import length_of
from agents.editorial.document.images import shown_images
from agents.editorial.model.evidence import Passage
from agents.errors import StepError
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.critique import CRITIQUE, BackedPoint, CritiqueInput
from agents.llm.jobs.writer.edit import EDIT, EditInput
from agents.llm.jobs.writer.write import WriteInput
from agents.stages.drafting.backing.evidence import cited_passages, evidence_of
from agents.stages.drafting.dossier import Dossier
from agents.stages.drafting.fix import Fixer
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Turn

log = logging.getLogger(__name__)


async def edited_once(turn: Turn, first: Proposal, dossier: Dossier) -> Proposal:
    """The text after the writer has acted on the reviewer's points, and on what code finds."""
    sections = Part.all_of(first.text)
    length = length_of(first.text, turn.brief.terms.length, turn.language)
    # The reviewer is to find the best material in the sources, not in the researcher's choice.
    whole = dossier.given.model_copy(update={"research": ()}) if dossier.pages else dossier.given
    evidence = await evidence_of(turn, first.research)
    critique, problems = await both(
        turn.steps.ask(CRITIQUE, CritiqueInput(dossier=whole, sections=sections, length=length)),
        Fixer(turn, first, dossier, evidence).problems_by_code(),
    )
    points = critique.points + tuple(
        BackedPoint(section=it.section, fix=f"{it.sentence} {it.problem}".strip())
        for it in problems
    )
    if not points:
        return first

    given = EditInput(
        dossier=await asyncio.to_thread(_for_points, dossier, evidence.passages, sections, points),
        sections=sections,
        length=length,
        essentials=critique.essentials,
        points=points,
    )
    asked = replace(first, points_asked=tuple(point.fix for point in critique.points))
    try:
        text = (await turn.steps.ask(EDIT, given)).applied_to(sections)
    except StepError as failure:
        # The editor still gets the draft, and its review says what is open.
        failure.log(log)
        return asked
    placed = shown_images(first.text, turn.state.scope.images)
    return replace(asked, text=text) if len(shown_images(text, placed)) == len(placed) else asked


def _for_points(
    dossier: Dossier,
    known: Mapping[str, Passage],
    sections: Sequence[Part],
    points: Sequence[BackedPoint],
) -> WriteInput:
    """The dossier with only the passages that the points name, and that their sections cite."""
    concerned = {point.section for point in points}
    text = "".join(part.markdown for part in sections if part.section in concerned)
    named = (known[id_] for point in points for id_ in point.passages if id_ in known)
    return dossier.narrowed(cited_passages(text, known), named)
