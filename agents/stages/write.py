"""From approved research to a reviewed draft, and round again on notes."""

from dataclasses import dataclass, field

from agents.contract import Remark
from agents.editorial.draft import Draft
from agents.editorial.notes import Note, Ruling, replaced
from agents.editorial.research import Research
from agents.llm.jobs import REVISE, WRITE, MarkedUp, NoteAnswer, Part, Revision
from agents.stages import setbacks, versions
from agents.stages.nodes import stage
from agents.stages.research import research_more
from agents.stages.review import Proposal, dossier_for
from agents.stages.turn import Turn


@stage
async def write(turn: Turn) -> None:
    versions.begin(turn)
    research = await turn.research()
    manuscript = await turn.ask(WRITE, await dossier_for(turn, research, None))
    rulings = tuple(Ruling(note=note, applied=True) for note in turn.desk.notes)
    await versions.propose(turn, Proposal(manuscript.markdown.strip() + "\n", research), rulings)


@dataclass
class _Round:
    """The text as this round's notes change it."""

    text: str
    own_words: list[str] = field(default_factory=list)
    rulings: dict[Note, Ruling] = field(default_factory=dict)


@stage
async def revise(turn: Turn) -> None:
    research, draft = await turn.research(), await turn.draft()
    versions.begin(turn)
    round_ = _replace_exactly(draft.text, turn.desk.notes)
    if notes := [note for note in turn.desk.notes if note not in round_.rulings]:
        new_sources = research.scope.given != turn.desk.scope.given
        revision = None if new_sources else await _ask(turn, draft, research, round_, notes)
        if research.findings and (revision is None or revision.wants_research):
            research, revision = await research_more(turn, research), None
            versions.begin(turn)
        revision = revision or await _ask(turn, draft, research, round_, notes)
        text = revision.applied_to(round_.text)
        if _in_conflict(turn, revision, round_, text):
            turn.mark(0, "done")
            return await setbacks.ask_which(turn, revision.conflict)
        answers = {answer.note: answer for answer in revision.notes}
        for number, note in enumerate(notes):
            round_.rulings[note] = _rule(turn, note, answers.get(number), round_, text)
        round_.text = text
    proposal = Proposal(round_.text, research, draft, tuple(round_.own_words))
    return await versions.propose(
        turn, proposal, tuple(map(round_.rulings.__getitem__, turn.desk.notes))
    )


def _replace_exactly(text: str, notes: tuple[Note, ...]) -> _Round:
    """A note that gives both the old words and the new needs no model."""
    round_ = _Round(text)
    for note in notes:
        if (result := replaced(round_.text, note.text)) and result[0].strip():
            round_.text = result[0]
            round_.own_words.append(result[1])
            round_.rulings[note] = Ruling(note=note, applied=True)
    return round_


async def _ask(
    turn: Turn, draft: Draft, research: Research, round_: _Round, notes: list[Note]
) -> Revision:
    marked_up = MarkedUp(
        dossier=await dossier_for(turn, research, draft),
        sections=Part.all_of(round_.text),
        own_words=(*draft.own_words, *round_.own_words),
        review_points=draft.open_points,
        earlier=turn.desk.recent,
        notes={n: Remark(author=note.author, text=note.text) for n, note in enumerate(notes)},
    )
    return await turn.ask(REVISE, marked_up)


def _in_conflict(turn: Turn, revision: Revision, round_: _Round, text: str) -> bool:
    overwritten = any(words in round_.text and words not in text for words in round_.own_words)
    return len(turn.desk.notes) > 1 and bool(revision.conflict or overwritten)


def _rule(turn: Turn, note: Note, answer: NoteAnswer | None, round_: _Round, text: str) -> Ruling:
    """The writer's word that a note was applied is taken only as far as the text bears it out."""
    if answer and not answer.applied:
        return Ruling(note=note, applied=False, why=answer.why)
    if text == round_.text:
        return Ruling(note=note, applied=False, why=turn.text("ruling.no_change"))
    if answer is None:
        return Ruling(note=note, applied=False, why=turn.text("ruling.no_answer"))
    if (words := answer.exact_words.strip()) and words in note.text:
        if words not in text:
            return Ruling(note=note, applied=False, why=turn.text("ruling.not_exact"))
        round_.own_words.append(words)
    return Ruling(note=note, applied=True)
