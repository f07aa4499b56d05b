"""From approved research to a reviewed draft, and round again on notes."""

from dataclasses import dataclass, field

from agents.contract import Remark
from agents.editorial.document.article import sections
from agents.editorial.model.draft import Draft
from agents.editorial.model.notes import Note, Ruling, replaced, replaces_nothing
from agents.editorial.model.research import Research
from agents.llm.jobs import REVISE, WRITE, NoteAnswer, Part, ReviseInput, Revision
from agents.runtime.nodes import stage
from agents.stages import setbacks, versions
from agents.stages.backing import evidence_of
from agents.stages.mending import Mender
from agents.stages.proposal import Proposal, dossier_for
from agents.stages.research import research_more
from agents.stages.review import review
from agents.stages.turn import Turn


@stage
async def write(turn: Turn) -> None:
    versions.begin(turn)
    await turn.services.ahead.join(turn.thread)
    rulings = tuple(Ruling(note=note, applied=True) for note in turn.desk.notes)
    await versions.propose(turn, await _first_draft(turn), lambda _: rulings)


async def write_ahead(turn: Turn) -> None:
    """Takes the steps that Approve would ask for. Fan-outs seldom become articles."""
    research = await turn.research()
    if research.has_facts and research.summary is None:
        await review(turn, await _first_draft(turn))


async def _first_draft(turn: Turn) -> Proposal:
    research = await turn.research()
    dossier = await dossier_for(turn, research, None)
    mender = Mender(turn, Proposal("", research), dossier, await evidence_of(turn, research))
    manuscript = await turn.ask(
        WRITE, dossier, mender.while_written() if research.passages else None
    )
    return Proposal(manuscript.markdown.strip() + "\n", research)


@dataclass
class _Round:
    """The text as this round's notes change it."""

    text: str
    own_words: list[str]
    rulings: dict[Note, Ruling] = field(default_factory=dict)
    replacements: dict[Note, str] = field(default_factory=dict)
    edited: dict[Note, list[str]] = field(default_factory=dict)
    """For each note that the writer applied, the sections that it changed, as they were before."""


@stage
async def revise(turn: Turn) -> None:
    research, draft = await turn.research(), await turn.draft()
    versions.begin(turn)
    round_ = _replace_exactly(turn, draft)
    if notes := [note for note in turn.desk.notes if note not in round_.rulings]:
        new_sources = research.scope.given != turn.desk.scope.given
        revision = None if new_sources else await _ask(turn, draft, research, round_, notes)
        if research.findings and (revision is None or revision.wants_research):
            research, revision = await research_more(turn, research), None
            versions.begin(turn)
        revision = revision or await _ask(turn, draft, research, round_, notes)
        if _in_conflict(turn, revision, round_):
            turn.mark(0, "done")
            return await setbacks.ask_which(turn, revision.conflict)
        _apply(turn, revision, round_, notes)

    def rulings(final: str) -> tuple[Ruling, ...]:
        kept = {part.strip() for part in sections(final)}
        undone = (note for note, parts in round_.edited.items() if parts and kept >= set(parts))
        why = turn.text("ruling.failed_checks")
        ruled = round_.rulings | {
            note: Ruling(note=note, applied=False, why=why) for note in undone
        }
        return tuple(ruled[note] for note in turn.desk.notes)

    proposal = Proposal(round_.text, research, draft, tuple(round_.own_words), by_people=not notes)
    return await versions.propose(turn, proposal, rulings)


def _replace_exactly(turn: Turn, draft: Draft) -> _Round:
    """A note that gives both the old words and the new needs no model."""
    round_ = _Round(draft.text, list(draft.own_words))
    for note in turn.desk.notes:
        if (result := replaced(round_.text, note.text)) and result[0].strip():
            round_.text, round_.replacements[note] = result
            own = ((replaced(words, note.text) or (words,))[0] for words in round_.own_words)
            round_.own_words = [*own, result[1]]
            round_.rulings[note] = Ruling(note=note, applied=True)
        elif replaces_nothing(draft.text, note.text):
            round_.rulings[note] = Ruling(note=note, applied=False, why=turn.text("ruling.absent"))
    return round_


async def _ask(
    turn: Turn, draft: Draft, research: Research, round_: _Round, notes: list[Note]
) -> Revision:
    marked_up = ReviseInput(
        dossier=await dossier_for(turn, research, draft),
        sections=Part.all_of(round_.text),
        own_words=tuple(round_.own_words),
        review_points=draft.open_points,
        earlier=turn.desk.recent,
        notes={n: Remark(author=note.author, text=note.text) for n, note in enumerate(notes)},
    )
    return await turn.ask(REVISE, marked_up)


def _overwritten(round_: _Round, text: str) -> list[Note]:
    return [note for note, words in round_.replacements.items() if words not in text]


def _in_conflict(turn: Turn, revision: Revision, round_: _Round) -> bool:
    overwritten = _overwritten(round_, revision.applied_to(round_.text))
    unsettled = any(note.id not in turn.desk.asked_about for note in overwritten)
    return len(turn.desk.notes) > 1 and bool(revision.conflict or unsettled)


def _apply(turn: Turn, revision: Revision, round_: _Round, notes: list[Note]) -> None:
    text, parts = revision.applied_to(round_.text), sections(round_.text)
    answers = {answer.note: answer for answer in revision.notes}
    untouched = {part.strip() for part in sections(text)}
    for number, note in enumerate(notes):
        round_.rulings[note] = _rule(turn, note, answers.get(number), round_, text)
        if round_.rulings[note].applied:
            named = (parts[n].strip() for n in answers[number].sections if 0 <= n < len(parts))
            round_.edited[note] = [part for part in named if part not in untouched]
    for note in _overwritten(round_, text):
        round_.rulings[note] = Ruling(note=note, applied=False, why=turn.text("ruling.overruled"))
    round_.text = text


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
