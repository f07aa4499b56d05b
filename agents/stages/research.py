"""From a brief to the research gate, and round again on notes."""

from agents.contract import Action, Remark
from agents.desk import Phase
from agents.editorial.research import Brief, Findings, Research, Topic
from agents.errors import StepError
from agents.llm.jobs import PLAN, Commission
from agents.stages import pages
from agents.stages.nodes import stage
from agents.stages.turn import Turn
from agents.stages.workers import fan_out, searches

MOST_TOPICS = 12


def take_brief(turn: Turn) -> None:
    said = turn.request.discussion or turn.desk.recent
    background = tuple(remark.text for remark in said)
    subject = turn.request.text.strip() or background[0]
    if not turn.desk.brief or turn.desk.brief.subject != subject:
        turn.update(brief=Brief(subject=subject, background=background))


@stage
async def research(turn: Turn) -> None:
    """Plans the topics, and looks into those that are new or that the notes change."""
    desk = turn.desk
    assert desk.brief
    before = await turn.research() if desk.research else None
    current = before.findings if before else ()
    turn.begin(turn.text("progress.plan"))
    commission = Commission(
        brief=desk.brief,
        current_topics=tuple(found.topic for found in current),
        notes=tuple(Remark(author=note.author, text=note.text) for note in desk.notes),
        earlier=desk.recent if desk.notes else (),
    )
    plan = await turn.ask(PLAN, commission)
    planned = {topic.title: topic for topic in plan.topics[:MOST_TOPICS]}
    topics = {
        found.topic.title: found.topic
        for found in current
        if found.topic.title in plan.keep or found.topic.title in planned
    } | planned
    if not topics:
        raise StepError("no_topics")
    report = Research(
        brief=desk.brief,
        approach=plan.approach,
        findings=await _complete(turn, desk.brief, list(topics.values()), current),
        sourced=bool(searches(turn)),
        notes=(*(before.notes if before else ()), *desk.notes),
    )
    await _present(turn, report)
    turn.update(notes=())


@stage
async def retry_topics(turn: Turn) -> None:
    report = await turn.research()
    topics = [found.topic for found in report.findings]
    findings = await _complete(turn, report.brief, topics, report.findings)
    await _present(turn, report.model_copy(update={"findings": findings}))


async def _complete(
    turn: Turn, brief: Brief, topics: list[Topic], known: tuple[Findings, ...]
) -> tuple[Findings, ...]:
    done = {found.topic: found for found in known if not found.failure}
    if wanted := [topic for topic in topics if topic not in done]:
        done |= {found.topic: found for found in await fan_out(turn, brief.subject, wanted)}
    findings = tuple(done[topic] for topic in topics)
    if all(found.failure and not found.facts for found in findings):
        raise StepError(str(findings[0].failure))
    return findings


async def _present(turn: Turn, report: Research) -> None:
    turn.update(research=await turn.shelf.put(report), phase=Phase.RESEARCHED, paused=False)
    actions = [Action.APPROVE] if report.has_facts else []
    actions += [Action.REVISE, Action.RETRY] if report.has_failures else [Action.REVISE]
    question = turn.text("gate.research" if report.has_facts else "gate.nothing_found")
    pages.post_research(turn, report, turn.open_gate(f"research-{turn.id}", question, *actions))
