"""`/fanout`: many tasks at once, and one answer from their results."""

import re
from dataclasses import replace
from itertools import pairwise

from agents.editorial.model.brief import Brief
from agents.editorial.model.research import Research, Topic, TopicResult
from agents.errors import StepError
from agents.llm.jobs.parts import TopicFacts
from agents.llm.jobs.planner.split import SPLIT, SplitInput
from agents.llm.jobs.writer.aggregate import AGGREGATE, AggregateInput
from agents.render.research import full_reply
from agents.runtime.nodes import stage
from agents.stages import retry
from agents.stages.approval import gates
from agents.stages.drafting.backing.evidence import doubts_about
from agents.stages.intake import new_topic
from agents.stages.research.cost import afford_tasks
from agents.stages.research.gathering import with_findings
from agents.stages.research.workers import look_into
from agents.stages.turn import Change, Turn

MOST_TASKS = 50
RUNS_KEPT = 2
_BULLET = re.compile(r"^(?:[-*](?!\S)|[•◦・]|\(?\d{1,3}[)）、](?!\d))")
_ORDINAL = re.compile(r"^(\d{1,3})\.(?!\d)")


def split_early(turn: Turn, text: str) -> None:
    """Starts on the tasks while the desk reads where it may look. That sends no query."""
    if (text := text.strip()) and not _listed(text)[1]:
        turn.steps.start_early(turn.steps.ask(SPLIT, SplitInput(request=text)))


@stage
async def fanout(turn: Turn, text: str) -> Change:
    """Runs the tasks and shows their results. If some failed, the request is parked as well."""
    if not (text := text.strip()):
        return turn.tell("fanout.help", privately=True)
    scope = turn.state.scope
    if scope.only_given and not scope.sources and not turn.services.given_folders:
        return turn.tell("bounds.nothing_given")
    subject, tasks = _listed(text)
    if not tasks:
        turn.progress.begin(turn.text("progress.plan"))
        tasks = list((await turn.steps.ask(SPLIT, SplitInput(request=text))).tasks)
    if len(tasks) > MOST_TASKS:
        return turn.tell("fanout.too_many", count=len(tasks), limit=MOST_TASKS)
    await afford_tasks(turn, tasks)

    turn.progress.begin(turn.text("progress.research"))
    brief = Brief(subject=subject)
    # Tasks that were never meant for the web still need approval once it is allowed.
    blank = [TopicResult(topic=it, private=scope.bounds != "anywhere") for it in tasks]
    found = await look_into(turn, brief, blank, as_tasks=True)
    results = await with_findings(turn, Research(brief=brief), found)
    results, failure = results.model_copy(update={"summary": ""}), None
    try:
        results = await aggregate(turn, results)
    except StepError as error:
        failure = error
    if failed := [found.topic.title for found in results.findings if found.failure]:
        failure = StepError("tasks", tasks="; ".join(failed))
    shown = await _present(turn, results)
    if failure:
        return shown.then(await retry.park(turn.after(shown), failure, [turn.request]))
    return shown


def _listed(text: str) -> tuple[str, list[Topic]]:
    """The subject, and a task for each line if there are several.

    A first line that ends in a colon says what they are for.
    """
    lines = _without_list_marks([line.strip() for line in text.splitlines()])
    if len(lines) < 2:
        return text, []
    heading = lines.pop(0)[:-1] if lines[0].endswith((":", "：")) else ""
    tasks = [Topic(title=line, query=f"{line} {heading}".strip(), angle=line) for line in lines]
    return heading or "; ".join(lines)[:300], tasks


def _without_list_marks(lines: list[str]) -> list[str]:
    """The lines that hold a task.

    Unlike in "1. FC Köln", a list's number stands next to the following or preceding one, or
    under a bullet.
    """
    numbers = {n: int(found[1]) for n, line in enumerate(lines) if (found := _ORDINAL.match(line))}
    counted = {n for n in numbers if n and _BULLET.match(lines[n - 1])}
    for n, m in pairwise(numbers):
        if numbers[m] == numbers[n] + 1:
            counted |= {n, m}
    tasks = [(_ORDINAL if n in counted else _BULLET).sub("", it) for n, it in enumerate(lines)]
    return [task.strip() for task in tasks if task.strip()]


@stage
async def aggregate(turn: Turn, results: Research) -> Research:
    if not results.has_facts:
        return results
    turn.progress.retitle(turn.text("progress.aggregate"))
    given = AggregateInput(
        request=results.brief.subject,
        results=TopicFacts.of(results),
        failed=tuple(found.topic.title for found in results.findings if found.failure),
    )
    summary = (await turn.steps.ask(AGGREGATE, given)).markdown
    doubts = await doubts_about(turn, summary, results)
    return results.model_copy(update={"summary": summary, "summary_doubts": doubts})


async def _present(turn: Turn, results: Research) -> Change:
    """The results join an article's research, and replace those of an earlier fan-out."""
    piece, ref = turn.piece, await turn.artifacts.put(results)
    research = await turn.research() if piece.brief else results
    if piece.draft or (research.has_facts and research.summary is None):
        new = (it for it in results.findings if it.facts and it not in research.findings)
        from_memory = research.from_memory or results.from_memory
        changes = {"findings": (*research.findings, *new), "from_memory": from_memory}
        research = research.model_copy(update=changes)
        piece = replace(piece, research=await turn.artifacts.put(research))
    else:
        format_ = piece.format or await turn.steps.put(new_topic.format_in(turn))
        piece = replace(piece, brief=results.brief, asked=False, format=format_, research=ref)
    reply = full_reply(turn.language, results)
    change = turn.change(reply, piece=piece) if piece.draft else await gates.ask(turn, piece, reply)
    runs = list((turn.state.fan_outs | {turn.request.id: ref}).items())
    return replace(change, state=replace(change.state, fan_outs=dict(runs[-RUNS_KEPT:])))
