"""The planner's step, which starts while the router decides and feeds searches as it goes."""

from contextlib import suppress

from pydantic_core import from_json

from agents.contract import Remark
from agents.editorial.model.research import Research, Scope
from agents.errors import StepError
from agents.llm.jobs.planner.plan import MOST_TOPICS, PLAN, Plan, PlanInput
from agents.llm.transport import Listener
from agents.stages.intake import brief_in, format_in
from agents.stages.research.read import search, searches
from agents.stages.routing import obvious
from agents.stages.turn import Turn


def plan_early(turn: Turn) -> None:
    """Starts planning on a thread's first message, which is nearly always a topic."""
    request = turn.request
    is_first = not (turn.piece.brief or turn.state.parked)
    if not is_first or not request.addressed or request.attachments or obvious(turn):
        return
    with suppress(StepError):
        if format_in(turn).research:
            given = _plan_input(turn, Research(brief=brief_in(turn)))
            # It streams to nobody, so that no search starts until `make_plan` joins it.
            unheard = (lambda so_far: None) if turn.services.web else None
            turn.steps.start_early(turn.steps.ask(PLAN, given, unheard))


async def make_plan(turn: Turn, before: Research) -> tuple[Plan, Scope]:
    """The plan, and the scope to follow it in, since the planner may hear "use only these"."""
    turn.progress.begin(turn.text("progress.plan"))
    plan = await turn.steps.ask(PLAN, _plan_input(turn, before), _searcher(turn))
    return plan, turn.state.scope | Scope(only_given=plan.only_given_sources)


def _plan_input(turn: Turn, before: Research) -> PlanInput:
    """The planner writes the search queries, so it is never shown a source or what came of one."""
    notes = turn.piece.notes
    return PlanInput(
        brief=before.brief,
        current_topics=dict(enumerate(found.topic for found in before.findings)),
        notes=tuple(Remark(author=note.author, text=note.text) for note in notes),
        earlier=turn.state.recent if notes else (),
    )


def _searcher(turn: Turn) -> Listener | None:
    """Starts each topic's web search as soon as the planner has written its query."""
    web, started = turn.services.web, set()
    if not web or web not in searches(turn):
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
            case {"only_given_sources": False, "topics": [*topics]}:
                queries = (topic.get("query") for topic in topics if isinstance(topic, dict))
                return [query for query in queries if isinstance(query, str)]
    return []
