"""Gathers a piece's research: the team's sources are read whole while other topics are searched."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from agents.concurrency import both
from agents.editorial.model.research import Research, Scope, TopicResult
from agents.errors import StepError
from agents.llm.jobs.router.brief import Understanding
from agents.stages.research.given import WholeReading, read_given
from agents.stages.research.plan import make_plan
from agents.stages.research.read import has_sources, searches, searches_web
from agents.stages.research.workers import look_into
from agents.stages.turn import Turn


@dataclass(frozen=True)
class Gathered:
    research: Research
    notes_followed: frozenset[int]
    """The waiting notes that the planner or the reader says it acted on."""


@dataclass(frozen=True)
class _Searched:
    findings: Sequence[TopicResult]
    approach: str = ""
    notes_followed: frozenset[int] = frozenset()


async def gather(
    turn: Turn, before: Research, understood: Understanding, *, search: bool = True
) -> Gathered:
    """The research brought up to date with the brief, the sources and the waiting notes.

    Without `search`, only the team's own sources are read.
    """
    scope = turn.state.scope
    own, others = _by_origin(scope, before.findings)
    # "Write this up" is about the files, and says nothing to search for.
    only_points = scope.sources and not understood.stands_alone and not before.findings
    reading_fits = asyncio.Event()

    async def searching() -> _Searched:
        if only_points or not search:
            return _Searched(others)
        await reading_fits.wait()
        return await _search(turn, before, others, with_talk=not understood.stands_alone)

    reading, searched = await both(_read(turn, before, own, understood, reading_fits), searching())
    brief = turn.brief
    terms = brief.terms.model_copy(update={"about": brief.terms.about or reading.subject})
    changes = {
        "brief": brief.model_copy(update={"terms": terms}),
        "approach": " ".join(filter(None, [reading.approach, searched.approach])),
        "parts": reading.parts,
    }
    findings = [*reading.findings, *searched.findings]
    research = await with_findings(turn, before.model_copy(update=changes), findings)
    return Gathered(research, reading.notes_followed | searched.notes_followed)


async def with_findings(turn: Turn, before: Research, findings: Sequence[TopicResult]) -> Research:
    """The research with these findings, under the turn's scope. Raises if all of them failed."""
    if findings and all(found.failure and not found.facts for found in findings):
        raise StepError(str(findings[0].failure))
    scope, library = turn.state.scope, turn.services.library
    if not searches_web(turn):
        findings = [found.model_copy(update={"unsent": ""}) for found in findings]
    pages = zip(scope.given, await turn.pages(scope.given.values()), strict=True)
    return before.model_copy(
        update={
            "findings": tuple(findings),
            "summary": None,
            "summary_doubts": (),
            "scope": scope,
            "files": tuple((page.source.address, scope.role_of(key)) for key, page in pages),
            "from_memory": not has_sources(turn) or any(it.from_memory for it in findings),
            "library_withheld": bool(library) and turn.reaches_outsiders,
        }
    )


async def completed(turn: Turn, topics: Sequence[TopicResult]) -> list[TopicResult]:
    """The topics, with those that failed or have no facts looked into afresh."""
    wanted = [_blank(found) for found in topics if can_be_redone(found)]
    results = iter(await look_into(turn, turn.brief, wanted) if wanted else ())
    return [next(results) if can_be_redone(found) else found for found in topics]


def can_be_redone(found: TopicResult) -> bool:
    return not found.from_given and (bool(found.failure) or not found.facts)


async def _read(
    turn: Turn,
    before: Research,
    current: list[TopicResult],
    understood: Understanding,
    fits: asyncio.Event,
) -> WholeReading:
    sources = turn.state.scope.sources
    if not sources:
        fits.set()
        return WholeReading([])
    if sources != before.scope.sources or not current:
        return await read_given(turn, [], before.notes, fits)
    # Once there is a draft, the writer reads the sources itself, unless they are too long for it.
    if understood.changes_content and (not turn.piece.draft or before.parts > 1):
        return await read_given(turn, current, before.notes, fits)
    fits.set()
    return WholeReading(current, parts=before.parts)


async def _search(
    turn: Turn, before: Research, current: list[TopicResult], *, with_talk: bool
) -> _Searched:
    """The topics that are searched for. Under a draft none is dropped, since the draft cites it."""
    lasting = current if turn.piece.draft else []
    if _only_reads(turn):
        return _Searched(lasting)
    # Kept from the planner, private topics do not make the queries of a plain note private too.
    shown = [found for found in current if not (lasting and found.private)]
    planned = await make_plan(turn, shown, with_talk=with_talk)
    plan = planned.plan
    new = [TopicResult(topic=topic, private=planned.private) for topic in plan.planned]
    if turn.piece.draft:
        known = [found.topic for found in shown]
        topics = [*lasting, *await completed(turn, [it for it in new if it.topic not in known])]
    else:
        # With nowhere left to look, "use only these" means what has been found.
        moved = turn.state.scope.bounds != before.scope.bounds and searches(turn)
        kept = [_blank(it) if moved else it for n, it in enumerate(current) if n not in plan.drop]
        same = {found.topic: found for found in kept}
        by_title = {found.topic.title: same.get(found.topic, found) for found in (*kept, *new)}
        topics = await completed(turn, list(by_title.values()))
    approach = plan.approach if new or plan.drop else ""
    return _Searched(topics, approach, frozenset(plan.notes_followed))


def _only_reads(turn: Turn) -> bool:
    return bool(turn.state.scope.sources) and not searches(turn)


def _by_origin(
    scope: Scope, findings: Sequence[TopicResult]
) -> tuple[list[TopicResult], list[TopicResult]]:
    """The findings from the team's sources alone, and the others. Any that rest on a file which is
    no longer a source are in neither."""
    sources, own, others = set(scope.sources), [], []
    for found in findings:
        pages = set(found.pages.values())
        if pages & (set(scope.given.values()) - sources):
            continue
        if found.from_given or (pages and pages <= sources):
            own.append(found)
        else:
            others.append(found)
    return own, others


def _blank(found: TopicResult) -> TopicResult:
    return TopicResult(topic=found.topic, private=found.private)
