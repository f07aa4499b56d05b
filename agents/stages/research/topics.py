"""From a brief to the research gate, and round again on notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents import intents
from agents.contract import Action
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Research, Scope, Topic, TopicResult
from agents.errors import StepError
from agents.llm.jobs.planner.plan import Plan
from agents.render.research import research_reply
from agents.runtime.nodes import stage
from agents.stages import ledger
from agents.stages.approval import gates
from agents.stages.research.plan import make_plan
from agents.stages.research.read import has_sources, searches
from agents.stages.research.workers import look_into
from agents.stages.turn import Change, Turn
from agents.state import Phase, Piece


@stage
async def research(turn: Turn) -> Change:
    """Plans the topics, and looks into those that are new or that the notes change."""
    before = await turn.research()
    plan, scope = await make_plan(turn, before)
    turn = turn.with_scope(scope)
    kept = (found.topic for n, found in enumerate(before.findings) if n not in plan.drop)
    topics = {topic.title: topic for topic in (*kept, *plan.planned)}
    if plan.subject and before.brief.background and not before.findings:
        brief = before.brief.model_copy(update={"subject": plan.subject})
        before = before.model_copy(update={"brief": brief})
    if not topics:
        raise StepError("no_topics")
    known = before.findings if before.scope == scope else ()
    report = await complete(turn, before, list(topics.values()), known)
    notes = (*before.notes, *turn.piece.notes)
    report = report.model_copy(update={"approach": plan.approach, "notes": notes})
    piece = await ledger.entered(turn, turn.piece, list(_rulings(turn, plan, before, report)))
    return await _present(turn, piece, report, Action.REVISE, report.findings != before.findings)


async def can_retry(turn: Turn, retry: intents.Retry) -> bool:
    """Whether this Retry is for research at the gate in which a topic failed or found nothing."""
    if turn.piece.phase is not Phase.RESEARCHED or retry.gate not in (None, turn.piece.gate):
        return False
    report = await turn.research()
    return report.summary is None and not all(map(_is_done, report.findings))


@stage
async def retry_topics(turn: Turn) -> Change:
    before = await turn.research()
    topics = [found.topic for found in before.findings]
    report = await complete(turn, before, topics, before.findings)
    return await _present(turn, turn.piece, report, Action.RETRY, is_new=True)


@stage
async def research_more(turn: Turn, before: Research) -> Research:
    """Adds what the notes on a draft need. Nothing is dropped, since the draft cites it."""
    plan, scope = await make_plan(turn, before)
    known = [found.topic for found in before.findings]
    topics = [topic for topic in plan.planned if topic not in known]
    if not topics and before.scope.given != scope.given:
        angle = " ".join(note.text for note in turn.piece.notes)
        topics = [Topic(title=turn.text("research.new_sources"), query=known[0].query, angle=angle)]
    more = await complete(turn.with_scope(scope), before, topics, ())
    return more.model_copy(update={"findings": (*before.findings, *more.findings)})


async def complete(
    turn: Turn, before: Research, topics: Sequence[Topic], known: Sequence[TopicResult]
) -> Research:
    """The research with a result for each of these topics, looking only into those not known."""
    done = {found.topic: found for found in known if _is_done(found)}
    if wanted := [topic for topic in topics if topic not in done]:
        results = await look_into(turn, before.brief.subject, wanted)
        done |= {found.topic: found for found in results}
    findings = tuple(done[topic] for topic in topics)
    if findings and all(found.failure and not found.facts for found in findings):
        raise StepError(str(findings[0].failure))
    library = turn.services.library
    return before.model_copy(
        update={
            "findings": findings,
            "summary": None,
            "summary_doubts": (),
            "scope": turn.state.scope,
            "from_memory": not has_sources(turn),
            "unreadable": dict(library.unreadable) if library and library in searches(turn) else {},
        }
    )


def _is_done(found: TopicResult) -> bool:
    return bool(found.facts) and not found.failure


def _rulings(turn: Turn, plan: Plan, before: Research, after: Research) -> Iterator[Ruling]:
    """A note counts as applied only if it changed the topics, or where they were looked up."""
    waiting = turn.piece.waiting
    new_topics = [it.topic for it in before.findings] != [it.topic for it in after.findings]
    only_cause = len(waiting) == 1 and bool(before.findings)
    planned = Scope(only_given=plan.only_given_sources)
    for number, note in enumerate(turn.piece.notes):
        scope = before.scope | waiting[number].sources | (planned if only_cause else Scope())
        if scope != before.scope or (new_topics and (only_cause or number in plan.notes_followed)):
            yield Ruling(note=note, applied=True)
        else:
            yield Ruling(note=note, applied=False, why=turn.text("ruling.for_the_writer"))


async def _present(
    turn: Turn, piece: Piece, report: Research, asked_by: Action, is_new: bool
) -> Change:
    unchanged = turn.reply("notice", turn.text("notice.same_topics"))
    reply = research_reply(turn.language, report) if is_new else unchanged
    piece = replace(piece, research=await turn.artifacts.put(report))
    return gates.used(turn, asked_by).then(await gates.ask(turn, piece, reply))
