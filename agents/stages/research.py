"""From a brief to the research gate, and round again on notes."""

from agents.contract import Action
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Research, Topic, TopicResult
from agents.errors import StepError
from agents.runtime.nodes import stage
from agents.stages import pages, planning
from agents.stages.lookup import has_sources, searches
from agents.stages.turn import Turn
from agents.stages.workers import fan_out
from agents.state import Phase


@stage
async def research(turn: Turn) -> None:
    """Plans the topics, and looks into those that are new or that the notes change."""
    before = await turn.research()
    plan = await planning.plan(turn, before)
    kept = (found.topic for n, found in enumerate(before.findings) if n not in plan.drop)
    topics = {topic.title: topic for topic in (*kept, *plan.planned)}
    if plan.subject and before.brief.background and not before.findings:
        brief = before.brief.model_copy(update={"subject": plan.subject})
        before = before.model_copy(update={"brief": brief})
    if not topics:
        raise StepError("no_topics")
    known = before.findings if before.scope == turn.desk.scope else ()
    report = await complete(turn, before, list(topics.values()), known)
    notes = (*before.notes, *turn.desk.notes)
    rulings = tuple(Ruling(note=note, applied=True) for note in turn.desk.notes)
    ledger = await turn.entry(0, rulings=rulings)
    report = report.model_copy(update={"approach": plan.approach, "notes": notes})
    await _present(turn, report, is_new=report.findings != before.findings)
    turn.settle(rulings, ledger)


@stage
async def retry_topics(turn: Turn) -> None:
    await turn.services.ahead.drop(turn.thread)
    before = await turn.research()
    topics = [found.topic for found in before.findings]
    await _present(turn, await complete(turn, before, topics, before.findings))


@stage
async def research_more(turn: Turn, before: Research) -> Research:
    """Adds what the notes on a draft need. Nothing is dropped, since the draft cites it."""
    known = [found.topic for found in before.findings]
    topics = [topic for topic in (await planning.plan(turn, before)).planned if topic not in known]
    if not topics and before.scope.given != turn.desk.scope.given:
        angle = " ".join(note.text for note in turn.desk.notes)
        topics = [Topic(title=turn.text("research.new_sources"), query=known[0].query, angle=angle)]
    more = await complete(turn, before, topics, ())
    return more.model_copy(update={"findings": (*before.findings, *more.findings)})


async def complete(
    turn: Turn, before: Research, topics: list[Topic], known: tuple[TopicResult, ...]
) -> Research:
    done = {found.topic: found for found in known if not found.failure}
    if wanted := [topic for topic in topics if topic not in done]:
        done |= {found.topic: found for found in await fan_out(turn, before.brief.subject, wanted)}
    findings = tuple(done[topic] for topic in topics)
    if findings and all(found.failure and not found.facts for found in findings):
        raise StepError(str(findings[0].failure))
    library = turn.services.library
    return before.model_copy(
        update={
            "findings": findings,
            "summary": None,
            "summary_doubts": (),
            "scope": turn.desk.scope,
            "from_memory": not has_sources(turn),
            "unreadable": dict(library.unreadable) if library and library in searches(turn) else {},
        }
    )


async def _present(turn: Turn, report: Research, *, is_new: bool = True) -> None:
    turn.update(research=await turn.shelf.put(report), phase=Phase.RESEARCHED)
    actions = [Action.APPROVE] if report.has_facts else []
    actions += [Action.REVISE, Action.RETRY] if report.has_failures else [Action.REVISE]
    question = turn.text("gate.research" if report.has_facts else "gate.nothing_found")
    gate = turn.open_gate("research", question, *actions)
    if is_new:
        pages.post_research(turn, report, gate)
    else:
        turn.post("notice", body=turn.text("notice.same_topics"), gate=gate)
