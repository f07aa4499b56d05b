"""Asks the writer for its edits, and researches first if the notes need that."""

from agents.concurrency import both
from agents.editorial.model.draft import Draft
from agents.editorial.model.research import Research, TopicResult
from agents.llm.jobs.router.brief import Understanding
from agents.llm.jobs.router.locate import LocateInput
from agents.llm.jobs.writer.amend import AMEND, AmendInput, Amendment
from agents.llm.jobs.writer.revise import REVISE, ReviseInput, Revision
from agents.stages.companions import review as companion
from agents.stages.drafting.dossier import dossier_for
from agents.stages.intake import bounds, briefing
from agents.stages.research.gathering import completed, gather, with_findings
from agents.stages.research.read import searches
from agents.stages.turn import Turn
from agents.stages.versioning import versions

MOST_LOOKUPS = 4
MOST_OWN_CHARACTERS = 8000
"""More of people's own words are the draft itself, which the writer need not be sent twice."""


async def revision_of(
    turn: Turn, draft: Draft, research: Research, asked: LocateInput, own_words: tuple[str, ...]
) -> tuple[Revision, Research, Turn]:
    """The writer's edits, the research behind them, and the turn with what the notes changed in
    the brief. The research grows first if the notes need it."""
    if turn.piece.companion:
        edits = companion.revision(turn, draft, asked, own_words)
        revision, turn = await both(edits, bounds.heeded(turn))
        return revision, research, turn

    async def ask(turn: Turn, research: Research) -> Revision:
        dossier = (await dossier_for(turn, research, draft)).given
        if draft.origin:
            theirs = dossier.model_copy(update={"team_drafts": ()})
            return await turn.steps.ask(
                AMEND, AmendInput(dossier=theirs, own_words=(), **dict(asked))
            )
        named = own_words if sum(map(len, own_words)) <= MOST_OWN_CHARACTERS else ()
        given = ReviseInput(dossier=dossier, own_words=named, **dict(asked))
        return await turn.steps.ask(REVISE, given)

    # Most notes change no file's role, so the writer does not wait to hear.
    if draft.origin or research.scope.given == turn.state.scope.given:
        turn.steps.start_early(ask(turn, research))
    understood, turn = await both(briefing.understand(turn, turn.brief), bounds.heeded(turn))
    informed = briefing.adopted(turn, understood)
    turn = turn.with_scope(informed.state.scope)
    if research.findings and research.scope.sources != turn.state.scope.sources:
        research = (await gather(turn, research, understood, search=False)).research
        versions.begin_progress(turn)
    revision = await ask(turn, research)
    if revision.wants_research:
        more = await _more_research(turn, research, revision, understood)
        versions.begin_progress(turn)
        if more.findings != research.findings:
            has_news = more.passages != research.passages or not draft.origin
            revision, research = await ask(turn, more) if has_news else revision, more
    return revision, research, informed.with_scope(turn.state.scope)


async def _more_research(
    turn: Turn, research: Research, revision: Revision, understood: Understanding
) -> Research:
    if not isinstance(revision, Amendment):
        return (
            (await gather(turn, research, understood)).research if research.findings else research
        )
    if not searches(turn):
        return research
    # The writer has read the team's text, so its queries wait for approval.
    known = [found.topic for found in research.findings]
    wanted = [it for it in revision.look_for[:MOST_LOOKUPS] if it not in known]
    found = await completed(turn, [TopicResult(topic=it, private=True) for it in wanted])
    return await with_findings(turn, research, [*research.findings, *found]) if found else research
