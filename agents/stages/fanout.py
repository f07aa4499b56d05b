"""`/fanout`: many tasks at once, and one answer from their results."""

import re

from agents.contract import Action
from agents.editorial.model.research import Brief, Research, Topic, TopicResult
from agents.errors import StepError
from agents.llm.jobs import AGGREGATE, SPLIT, AggregateInput, SplitInput, TopicFacts
from agents.runtime.nodes import stage
from agents.stages import intake, pages
from agents.stages.backing import doubts_about
from agents.stages.gates import open_gate
from agents.stages.lookup import keep_to_given
from agents.stages.research import complete
from agents.stages.router import FANOUT_COMMAND
from agents.stages.turn import Turn
from agents.state import Phase

MOST_TASKS = 50
RUNS_KEPT = 2
_BULLET = re.compile(r"^\s*(?:[-*•◦・]|\(?\d{1,3}[.)）、](?!\d))\s*")


@stage
async def fanout(turn: Turn) -> None:
    """Retry runs this again, and finds every step that had finished."""
    # A slash command's text is all subject. Only a typed message opens with the command.
    said = turn.request.text
    text = (said if turn.request.action else FANOUT_COMMAND.sub("", said)).strip()
    if not text:
        return turn.tell("fanout.help", privately=True)
    subject, tasks = _listed(text) or (text, await _planned(turn, text))
    if len(tasks) > MOST_TASKS:
        return turn.tell("fanout.too_many", count=len(tasks), limit=MOST_TASKS)

    await turn.services.ahead.drop(turn.thread)
    results = await complete(turn, Research(brief=Brief(subject=subject)), tasks, known=())
    results = results.model_copy(update={"summary": ""})
    _record(turn, results.findings)
    failure = None
    try:
        results = await aggregate(turn, results)
    except StepError as error:
        failure = error
    await _present(turn, results)
    if failed := [found.topic.title for found in results.findings if found.failure]:
        failure = StepError("tasks", tasks="; ".join(failed))
    if failure:
        raise failure
    return None


def _listed(text: str) -> tuple[str, list[Topic]] | None:
    """One task a line. A first line that ends in a colon says what they are for."""
    lines = [task for line in text.splitlines() if (task := _BULLET.sub("", line).strip())]
    if len(lines) < 2:
        return None
    heading = lines.pop(0)[:-1] if lines[0].endswith((":", "：")) else ""
    tasks = [Topic(title=line, query=f"{line} {heading}".strip(), angle=line) for line in lines]
    return heading or "; ".join(lines)[:300], tasks


async def _planned(turn: Turn, text: str) -> list[Topic]:
    turn.begin(turn.text("progress.plan"))
    plan = await turn.ask(SPLIT, SplitInput(request=text))
    keep_to_given(turn, plan.only_given_sources)
    return list(plan.tasks)


@stage
async def aggregate(turn: Turn, results: Research) -> Research:
    if not results.has_facts:
        return results
    turn.retitle(turn.text("progress.aggregate"))
    given = AggregateInput(
        request=results.brief.subject,
        results=TopicFacts.of(results),
        failed=tuple(found.topic.title for found in results.findings if found.failure),
    )
    summary = (await turn.ask(AGGREGATE, given)).markdown
    doubts = await doubts_about(turn, summary, results)
    return results.model_copy(update={"summary": summary, "summary_doubts": doubts})


def _record(turn: Turn, findings: tuple[TopicResult, ...]) -> None:
    run = turn.request.id
    runs = [*(each for each in turn.desk.runs if each[0] != run), (run, len(findings))]
    for old, tasks in runs[:-RUNS_KEPT]:
        for number in range(1, tasks + 1):
            turn.state |= {f"{kind}:{old}:worker_{number}": None for kind in ("task", "result")}
    for number, found in enumerate(findings, 1):
        turn.state[f"task:{run}:worker_{number}"] = found.topic.model_dump(mode="json")
        turn.state[f"result:{run}:worker_{number}"] = found.model_dump(
            mode="json", include={"facts", "missing", "failure"}
        )
    turn.update(runs=tuple(runs[-RUNS_KEPT:]))


async def _present(turn: Turn, results: Research) -> None:
    """The results join an article's research, and replace those of an earlier fan-out."""
    before = await turn.research() if turn.desk.brief else None
    if before and (turn.desk.draft or (before.has_facts and before.summary is None)):
        new = (found for found in results.findings if found.facts and found not in before.findings)
        joined = before.model_copy(update={"findings": (*before.findings, *new)})
        turn.update(research=await turn.shelf.put(joined))
        return pages.post_research(turn, results, None if turn.desk.draft else open_gate(turn))
    format_ = turn.desk.format or await turn.shelf.put(intake.format_in(turn))
    place = await turn.shelf.put(results)
    turn.update(phase=Phase.RESEARCHED, brief=results.brief, format=format_, research=place)
    if results.has_facts:
        gate = turn.open_gate("research", turn.text("gate.results"), Action.APPROVE, Action.REVISE)
    else:
        gate = turn.open_gate("research", turn.text("gate.nothing_found"), Action.REVISE)
    return pages.post_research(turn, results, gate)
