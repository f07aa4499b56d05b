"""The planner's step, which starts while the router decides and feeds searches as it goes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter
from pydantic_core import from_json

from agents.editorial.model.brief import Brief
from agents.editorial.model.research import TopicResult
from agents.errors import StepError
from agents.llm.jobs.planner.plan import MOST_TOPICS, PLAN, Heading, Plan, PlanInput
from agents.llm.transport import Listener
from agents.sources.web.links import links_in
from agents.stages.intake import bounds, briefing, new_sources, new_topic
from agents.stages.research.read import search, searches_web
from agents.stages.research.workers import start_early
from agents.stages.routing.router import obvious
from agents.stages.turn import Turn

_QUERIES = TypeAdapter(list[str])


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
    brings_sources = files or links_in(request.text) or new_sources.long_discussion(turn)
    if is_first and request.addressed and not obvious(turn):
        turn.steps.start_early(bounds.wish_in(turn, request))
    if not is_first or not request.addressed or brings_sources or obvious(turn):
        return
    brief = new_topic.brief_in(turn)
    turn.steps.start_early(briefing.understand(turn, brief))
    with suppress(StepError):
        if new_topic.format_in(turn).research:
            given = _plan_input(turn, brief, (), with_talk=False)
            # It streams to nobody, so that no search starts until `make_plan` joins it.
            unheard = (lambda so_far: None) if turn.services.web else None
            turn.steps.start_early(turn.steps.ask(PLAN, given, unheard))


async def make_plan(turn: Turn, current: Sequence[TopicResult], *, with_talk: bool) -> Planned:
    """The topics to search for. `with_talk` is for a request that makes no sense by itself."""
    from_file = any(note.request.commenter for note in turn.piece.waiting)
    private = with_talk or from_file or any(found.private for found in current)
    given = _plan_input(turn, turn.brief, current, with_talk)
    return Planned(
        await turn.steps.ask(PLAN, given, None if private else _starter(turn, not current)), private
    )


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


def _starter(turn: Turn, with_workers: bool) -> Listener | None:
    """Starts each web search once the planner has written its query, and each worker once it has
    written its topic. The stage that asks for them later finds them under way."""
    web, started = turn.services.web, set[object]()
    if not web or not searches_web(turn):
        return None

    def hear(so_far: str) -> None:
        queries, headings = _written(so_far)
        for number, query in enumerate(queries[:MOST_TOPICS]):
            if query not in started:
                started.add(query)
                turn.steps.start_early(search(turn, web, query))
            if with_workers and number < len(headings) and number not in started:
                started.add(number)
                start_early(turn, headings[number].with_query(query))

    return hear


def _written(so_far: str) -> tuple[list[str], list[Heading]]:
    """The queries and topics that are whole in the start of a plan."""
    queries: list[str] = []
    headings: list[Heading] = []
    with suppress(ValueError, TypeError):
        if isinstance(plan := from_json(so_far, allow_partial=True), dict):
            queries = _QUERIES.validate_python(plan.get("queries"))
            headings.extend(map(Heading.model_validate, plan.get("topics", ())))
    return queries, headings
