"""A round of notes on a draft: code makes exact replacements, and the writer does the rest."""

from agents.concurrency import both
from agents.contract import Remark
from agents.editorial.model.draft import Draft
from agents.editorial.model.research import Research
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.locate import LOCATE, LocateInput
from agents.llm.jobs.writer.revise import REVISE, ReviseInput, Revision
from agents.runtime.nodes import stage
from agents.stages import notes
from agents.stages.drafting import versions
from agents.stages.drafting.proposal import Proposal, write_input
from agents.stages.drafting.rounds import Round
from agents.stages.research.topics import research_more
from agents.stages.turn import Change, Turn


@stage
async def revise(turn: Turn) -> Change:
    research, draft = await turn.research(), await turn.draft()
    versions.begin_progress(turn)
    round_ = Round.begin(draft, turn.piece.notes, turn.language)
    if round_.for_the_writer:
        said = (Remark(author=note.author, text=note.text) for note in round_.for_the_writer)
        asked = LocateInput(
            sections=Part.all_of(round_.text),
            review_points=draft.open_points,
            earlier=turn.state.recent,
            notes=dict(enumerate(said)),
        )
        # The writer's own word on which sections a note concerns would prove nothing.
        reaches, (revision, found) = await both(
            turn.steps.ask(LOCATE, asked), _revision(turn, draft, research, asked, round_.own_words)
        )
        round_ = round_.edited(revision, reaches)
        overwritten = any(note.id not in turn.state.asked_about for note in round_.overwritten)
        if len(turn.piece.notes) > 1 and (revision.conflict or overwritten):
            turn.progress.mark(0, "done")
            return await notes.ask_which(turn, revision.conflict)
        if found != research:
            turn, research = turn.with_scope(found.scope), found

    by_people = not round_.for_the_writer
    proposal = Proposal(round_.text, research, draft, round_.own_words, by_people)
    final = await versions.reviewed(turn, proposal)
    if final.text == draft.text:
        return await versions.let_stand(turn, round_.rulings(final.text))
    return await versions.add_version(turn, final, round_.rulings(final.text))


async def _revision(
    turn: Turn, draft: Draft, research: Research, asked: LocateInput, own_words: tuple[str, ...]
) -> tuple[Revision, Research]:
    """The writer's edits, and the research behind them, which grows first if the notes need it."""

    async def ask(research: Research) -> Revision:
        dossier = await write_input(turn, research, draft)
        given = ReviseInput(dossier=dossier, own_words=own_words, **dict(asked))
        return await turn.steps.ask(REVISE, given)

    has_new_sources = research.scope.given != turn.state.scope.given
    revision = None if has_new_sources else await ask(research)
    if research.findings and (revision is None or revision.wants_research):
        research, revision = await research_more(turn, research), None
        versions.begin_progress(turn)
    return revision or await ask(research), research
