"""From approved research to a reviewed draft, and round again on notes."""

from agents.contract import Remark
from agents.desk import Phase
from agents.editorial.draft import Draft
from agents.editorial.evidence import Page
from agents.editorial.research import Research
from agents.llm.jobs import REVISE, WRITE, Dossier, MarkedUp, Part, Revision, TopicFacts
from agents.stages import pages
from agents.stages.gates import open_gate
from agents.stages.nodes import stage
from agents.stages.research import research_more
from agents.stages.review import review
from agents.stages.turn import Turn

WISHES_KEPT = 12
MATERIAL_CHARACTERS = 100_000


@stage
async def write(turn: Turn) -> None:
    _begin(turn)
    research = await turn.research()
    dossier = await _dossier(turn, research, None)
    manuscript = await turn.ask(WRITE, dossier)
    await _review_and_present(turn, manuscript.markdown.strip() + "\n", research, dossier, None)


@stage
async def revise(turn: Turn) -> None:
    research, draft = await turn.research(), await turn.draft()
    new_sources = research.scope.given != turn.desk.scope.given
    revision = None if new_sources else await _apply_notes(turn, draft, research)
    if research.findings and (revision is None or revision.needs_research):
        research, revision = await research_more(turn, research), None
    revision = revision or await _apply_notes(turn, draft, research)
    text = revision.applied_to(draft.text)
    if text == draft.text:
        turn.mark(0, "done")
        turn.update(notes=())
        gate = open_gate(turn) if turn.desk.phase is Phase.DRAFTED else None
        turn.post("notice", body=turn.text("notice.unchanged", version=draft.number), gate=gate)
    else:
        dossier = await _dossier(turn, research, draft)
        await _review_and_present(turn, text, research, dossier, draft)


async def _apply_notes(turn: Turn, draft: Draft, research: Research) -> Revision:
    _begin(turn)
    marked_up = MarkedUp(
        dossier=await _dossier(turn, research, draft),
        sections=Part.all_of(draft.text),
        review_points=draft.open_points,
        earlier=turn.desk.recent,
        notes=tuple(Remark(author=note.author, text=note.text) for note in turn.desk.notes),
    )
    return await turn.ask(REVISE, marked_up)


def _begin(turn: Turn) -> None:
    title = turn.text("progress.draft", version=turn.desk.version + 1)
    turn.begin(title, [turn.text("progress.write"), turn.text("progress.review")])
    turn.mark(0, "running")


async def _dossier(turn: Turn, research: Research, before: Draft | None) -> Dossier:
    earlier = before.wishes if before else tuple(note.text for note in research.notes)
    format_, given = await turn.format(), turn.desk.scope.given.values()
    material = [] if format_.research else [await turn.shelf.get(Page, place) for place in given]
    return Dossier(
        format=format_,
        material=tuple(page.text[: MATERIAL_CHARACTERS // len(material)] for page in material),
        brief=research.brief,
        wishes=(*earlier, *(note.text for note in turn.desk.notes))[-WISHES_KEPT:],
        research=TopicFacts.of(research),
    )


async def _review_and_present(
    turn: Turn, text: str, research: Research, dossier: Dossier, before: Draft | None
) -> None:
    turn.mark(0, "done")
    turn.mark(1, "running")
    reviewed = await review(turn, text, research, dossier, before)
    draft = Draft(
        number=turn.desk.version + 1,
        text=reviewed.text,
        review=reviewed.review,
        audit=reviewed.audit,
        opinions=reviewed.opinions,
        research=await turn.shelf.put(research) if research.findings else None,
        previous=turn.desk.draft,
        notes=turn.desk.notes,
        wishes=dossier.wishes,
    )
    place = await turn.shelf.put(draft)
    turn.mark(1, "done")
    turn.update(draft=place, version=draft.number, research=draft.research)
    turn.update(phase=Phase.DRAFTED, notes=())
    pages.post_draft(turn, draft, research)
    pages.post_review(turn, draft, open_gate(turn))
