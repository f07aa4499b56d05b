"""The steps that call a model. Each is skipped if its result is already stored."""

import sys
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple

from agents.editorial.model.value import Value
from agents.errors import Setback
from agents.llm.job import In, Job, Out
from agents.llm.models import Models
from agents.messages import DEFAULT_LANGUAGE, say
from benchmarks.quality.blinding import blinded, length
from benchmarks.quality.briefs import Brief, BriefError
from benchmarks.quality.desk import through_copydesk
from benchmarks.quality.jobs.judge import COMPARE, CompareInput, Entry
from benchmarks.quality.jobs.pasted import PASTED, PastedInput
from benchmarks.quality.jobs.points import POINTS, Points, PointsInput
from benchmarks.quality.results import Article, Judgement, Results
from benchmarks.quality.settings import default_settings


class Answer(NamedTuple, Generic[Out]):
    value: Out
    model: str
    tokens: int
    """Of the first call alone, so that a repair does not raise Copydesk's allowance."""


async def run_steps(
    brief: Brief, data: Path, results: Results, steps: Collection[str], orders: Collection[int]
) -> bool:
    """Returns whether every step that was asked for now has its result."""
    done = []

    async def run(name: str, stored: Value | None, work: Callable[[], Awaitable[Value]]) -> None:
        if not stored:
            done.append(await _attempt(name, work, results))

    if "copydesk" in steps:
        await run("copydesk", results.copydesk, partial(through_copydesk, brief, data, results))
    if "pasted" in steps:
        await run("pasted", results.pasted, partial(_pasted, brief, data))
    if "points" in steps:
        await run("points", results.points, partial(_points, brief, data))
    for order in orders if "judge" in steps else ():
        judge = partial(_judged, brief, data, results, order)
        await run(f"judge-{order}", results.judgement(order), judge)
    return all(done)


async def _attempt(step: str, work: Callable[[], Awaitable[Value]], results: Results) -> bool:
    try:
        results.store(step, await work())
    except BriefError as error:
        results.write(f"{step}.failed", f"{step} failed. {error}")
        print(f"{results.folder.name}: {step} failed. {error}", file=sys.stderr)
        return False
    print(f"{results.folder.name}: {step} is done.", file=sys.stderr)
    return True


async def _pasted(brief: Brief, data: Path) -> Article:
    answer = await _ask(PASTED, PastedInput(request=brief.request, files=brief.sources(data)))
    return Article(markdown=answer.value.markdown, tokens=answer.tokens, model=answer.model)


async def _points(brief: Brief, data: Path) -> Points:
    given = PointsInput(request=brief.request, sources=brief.sources(data))
    return (await _ask(POINTS, given)).value


async def _judged(brief: Brief, data: Path, results: Results, order: int) -> Judgement:
    ours, pasted, points, basis = results.copydesk, results.pasted, results.points, results.basis
    if not (ours and pasted and points):
        raise BriefError("It needs the results of copydesk, pasted and points.")
    texts = [blinded(it.markdown) for it in ((ours, pasted) if order == 1 else (pasted, ours))]
    a, b = (Entry(length=length(text), text=text) for text in texts)
    numbered = dict(enumerate(points.points, 1))
    given = CompareInput(
        request=brief.request, sources=brief.sources(data), points=numbered, a=a, b=b
    )
    answer = await _ask(COMPARE, given)
    return Judgement(order=order, comparison=answer.value, model=answer.model, basis=basis)


async def _ask(job: Job[In, Out], given: In) -> Answer[Out]:
    costs: list[int] = []
    models = Models(default_settings(), [job.role])
    try:
        value = await models.run(job, given, spent=lambda model, tokens: costs.append(tokens))
    except Setback as setback:
        said = say(DEFAULT_LANGUAGE, f"failure.{setback.reason}", **setback.details)
        raise BriefError(f"{said} ({setback.__cause__!r})") from setback
    finally:
        await models.close()
    return Answer(value, models.identity(job.role), costs[0])
