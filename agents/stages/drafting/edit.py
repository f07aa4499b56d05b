"""A round of notes on a draft: code makes exact replacements, and the writer does the rest."""

from dataclasses import replace

from agents.concurrency import both
from agents.contract import Remark, Reply
from agents.editorial.model.draft import Draft
from agents.editorial.model.research import Research
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.locate import LOCATE, LocateInput
from agents.llm.jobs.writer.revise import REVISE, ReviseInput, Revision
from agents.render.research import unsent_text
from agents.runtime.nodes import stage
from agents.stages import bounds, briefing, notes
from agents.stages.companions import review as companion
from agents.stages.drafting import versions
from agents.stages.drafting.dossier import dossier_for
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.review import audit_again
from agents.stages.drafting.rounds import Round
from agents.stages.research.gathering import gather
from agents.stages.turn import Change, Turn


@stage
async def revise(turn: Turn) -> Change:
    earlier, draft = await turn.research(), await turn.draft()
    research, points_asked, before = earlier, False, turn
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
        reaches, (revision, research, informed) = await both(
            turn.steps.ask(LOCATE, asked), _revision(turn, draft, earlier, asked, round_.own_words)
        )
        round_ = round_.edited(revision, reaches)
        overwritten = any(note.id not in turn.state.asked_about for note in round_.overwritten)
        if len(turn.piece.notes) > 1 and (revision.conflict or overwritten):
            turn.progress.mark(0, "done")
            return await notes.ask_which(turn, revision.conflict)
        turn, points_asked = informed, any(reach.asks_for_points for reach in reaches.notes)

    points = tuple(point.fix for point in draft.review.points if points_asked)
    proposal = Proposal(
        round_.text,
        research,
        draft,
        round_.own_words,
        by_people=not round_.for_the_writer,
        points_asked=points,
    )
    final = await versions.reviewed(turn, proposal)
    told = turn.change(*bounds.notices(before, turn), *_unsent(turn, earlier, research))
    rulings = await bounds.with_wishes_applied(turn, round_.rulings(final.text))
    if final.text != draft.text:
        return told.then(await versions.add_version(turn, final, rulings))
    if research == earlier and turn.brief.terms.length == draft.terms.length:
        return told.then(await versions.let_stand(turn, rulings))
    if research != earlier:
        turn = turn.with_piece(replace(turn.piece, research=await turn.artifacts.put(research)))
    audit = await audit_again(turn, draft.model_copy(update={"terms": turn.brief.terms}))
    return told.then(await versions.let_stand(turn, rulings, audit))


async def _revision(
    turn: Turn, draft: Draft, research: Research, asked: LocateInput, own_words: tuple[str, ...]
) -> tuple[Revision, Research, Turn]:
    """The writer's edits, the research behind them, and the turn with what the notes changed in
    the brief. The research grows first if the notes need it."""
    if turn.piece.companion:
        return await companion.revision(turn, draft, asked, own_words), research, turn

    async def ask(turn: Turn, research: Research) -> Revision:
        dossier = (await dossier_for(turn, research, draft)).given
        given = ReviseInput(dossier=dossier, own_words=own_words, **dict(asked))
        return await turn.steps.ask(REVISE, given)

    # Most notes change no file's role, so the writer does not wait to hear.
    if research.scope.given == turn.state.scope.given:
        turn.steps.start_early(ask(turn, research))
    understood, turn = await both(briefing.understand(turn, turn.brief), bounds.heeded(turn))
    informed = briefing.adopted(turn, understood)
    turn = turn.with_scope(informed.state.scope)
    if research.findings and research.scope.sources != turn.state.scope.sources:
        research = (await gather(turn, research, understood, search=False)).research
        versions.begin_progress(turn)
    revision = await ask(turn, research)
    if research.findings and revision.wants_research:
        more = (await gather(turn, research, understood)).research
        turn = turn.with_scope(more.scope)
        versions.begin_progress(turn)
        if more.findings != research.findings:
            revision, research = await ask(turn, more), more
    return revision, research, informed.with_scope(turn.state.scope)


def _unsent(turn: Turn, before: Research, after: Research) -> list[Reply]:
    """A notice of the web searches that this round would have made, but for their wording."""
    queries = [query for query in after.unsent if query not in before.unsent]
    text = unsent_text(turn.language, "research.unsent_for_draft", queries)
    return [turn.reply("notice", text)] if text else []
