"""The planner's step, which starts while the router decides and feeds searches as it goes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from agents.editorial.model.brief import Brief
from agents.editorial.model.research import TopicResult
from agents.errors import StepError
from agents.llm.jobs.planner.plan import MOST_TOPICS, PLAN, Plan, PlanInput
from agents.llm.transport import Listener
from agents.sources.web.links import links_in
from agents.stages import bounds, briefing, intake
from agents.stages.research.read import search, searches_web
from agents.stages.routing import obvious
from agents.stages.turn import Turn


@dataclass(frozen=True)
class Planned:
    plan: Plan
    private: bool
    """The planner was shown more than the person's own words, so its queries need approval."""


def plan_early(turn: Turn) -> None:
    """Starts on the brief and the plan of a thread's first message, nearly always a topic."""
    request = turn.request
    is_first = not (turn.piece.brief or turn.state.parked)
    files = request.attachments or request.discussion_attachments
    brings_sources = files or links_in(request.text) or intake.long_discussion(turn)
    if is_first and request.addressed and not obvious(turn):
        turn.steps.start_early(bounds.wish_in(turn, request))
    if not is_first or not request.addressed or brings_sources or obvious(turn):
        return
    brief = intake.brief_in(turn)
    turn.steps.start_early(briefing.understand(turn, brief))
    with suppress(StepError):
        if intake.format_in(turn).research:
            given = _plan_input(turn, brief, (), with_talk=False)
            # It streams to nobody, so that no search starts until `make_plan` joins it.
            unheard = (lambda so_far: None) if turn.services.web else None
            turn.steps.start_early(turn.steps.ask(PLAN, given, unheard))


async def make_plan(turn: Turn, current: Sequence[TopicResult], *, with_talk: bool) -> Planned:
    """The topics to search for. `with_talk` is for a request that makes no sense by itself."""
    from_file = any(note.request.commenter for note in turn.piece.waiting)
    private = with_talk or from_file or any(found.private for found in current)
    given = _plan_input(turn, turn.brief, current, with_talk)
    return Planned(await turn.steps.ask(PLAN, given, None if private else _searcher(turn)), private)


def _plan_input(
    turn: Turn, brief: Brief, current: Sequence[TopicResult], with_talk: bool
) -> PlanInput:
    """The planner writes the search queries, so it is never shown a source or what came of one."""
    notes = tuple(turn.piece.numbered_notes.values())
    return PlanInput(
        brief=brief if with_talk else Brief(subject=brief.subject),
        current_topics=dict(enumerate(found.topic for found in current)),
        notes=notes,
        earlier=turn.state.recent if notes and with_talk else (),
        has_sources=bool(turn.state.scope.sources) and not current,
        is_drafted=bool(turn.piece.draft),
    )


def _searcher(turn: Turn) -> Listener | None:
    """Starts each topic's web search as soon as the planner has written its query."""
    web, started = turn.services.web, set()
    if not web or not searches_web(turn):
        return None

    def hear(so_far: str) -> None:
        for query in _queries(so_far)[:MOST_TOPICS]:
            if query not in started:
                started.add(query)
                turn.steps.start_early(search(turn, web, query))

    return hear


def _queries(so_far: str) -> list[str]:
    with suppress(ValueError):
        match from_json(so_far, allow_partial=True):
            case {"topics": [*topics]}:
                queries = (topic.get("query") for topic in topics if isinstance(topic, dict))
                return [query for query in queries if isinstance(query, str)]
    return []
