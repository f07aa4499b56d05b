"""From approved research to a reviewed draft, and round again on notes."""

from agents.contract import Action, Remark
from agents.desk import Phase
from agents.editorial import article
from agents.editorial.draft import Draft
from agents.editorial.research import Research
from agents.errors import StepError
from agents.llm.jobs import REVIEW, REVISE, WRITE, Dossier, MarkedUp, Part, Submission, TopicFacts
from agents.stages import pages
from agents.stages.nodes import stage
from agents.stages.turn import Turn


@stage
async def write(turn: Turn) -> None:
    _begin(turn)
    research = await turn.research()
    manuscript = await turn.ask(WRITE, _dossier(turn, research))
    await _review_and_present(turn, research, manuscript.markdown.strip() + "\n")


@stage
async def revise(turn: Turn) -> None:
    _begin(turn)
    research, draft = await turn.research(), await turn.draft()
    marked_up = MarkedUp(
        dossier=_dossier(turn, research),
        sections=_parts(draft.text),
        review_points=draft.review.points,
        earlier=turn.desk.recent,
        notes=tuple(Remark(author=note.author, text=note.text) for note in turn.desk.notes),
    )
    revision = await turn.ask(REVISE, marked_up)
    text = article.edited(draft.text, {edit.section: edit.markdown for edit in revision.edits})
    if not text.strip():
        raise StepError("malformed")
    await _review_and_present(turn, research, text)


def _begin(turn: Turn) -> None:
    title = turn.text("progress.draft", version=turn.desk.version + 1)
    turn.begin(title, [turn.text("progress.write"), turn.text("progress.review")])
    turn.mark(0, "running")


def _dossier(turn: Turn, research: Research) -> Dossier:
    return Dossier(
        format=turn.services.format,
        brief=research.brief,
        wishes=tuple(note.text for note in (*research.notes, *turn.desk.notes)),
        research=TopicFacts.of(research),
    )


def _parts(text: str) -> tuple[Part, ...]:
    return tuple(Part(section=n, markdown=part) for n, part in enumerate(article.sections(text)))


async def _review_and_present(turn: Turn, research: Research, text: str) -> None:
    turn.mark(0, "done")
    turn.mark(1, "running")
    submission = Submission(
        format=turn.services.format, subject=research.brief.subject, sections=_parts(text)
    )
    draft = Draft(
        number=turn.desk.version + 1,
        text=text,
        review=await turn.ask(REVIEW, submission),
        research=str(turn.desk.research),
        previous=turn.desk.draft,
        notes=turn.desk.notes,
    )
    place = await turn.shelf.put(draft)
    turn.mark(1, "done")
    turn.update(draft=place, version=draft.number, phase=Phase.DRAFTED, notes=(), paused=False)
    question = turn.text("gate.draft", version=draft.number)
    gate = turn.open_gate(f"v{draft.number}-{turn.id}", question, Action.APPROVE, Action.REVISE)
    pages.post_draft(turn, draft, research)
    pages.post_review(turn, draft, gate)
