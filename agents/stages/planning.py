"""The planner's step, which starts while the router decides and feeds searches as it goes."""

from contextlib import suppress

from pydantic_core import from_json

from agents.contract import Remark
from agents.editorial.model.research import Research
from agents.errors import StepError
from agents.llm.jobs import MOST_TOPICS, PLAN, Plan, PlanInput
from agents.llm.transport import Listener
from agents.stages.intake import brief_in, format_in
from agents.stages.lookup import keep_to_given, search, searches
from agents.stages.router import obvious
from agents.stages.turn import Turn


def plan_early(turn: Turn) -> None:
    """A thread's first message is nearly always a topic. If not, the plan is dropped unfinished."""
    request = turn.request
    if turn.desk.brief or not request.addressed or request.attachments or obvious(turn):
        return
    with suppress(StepError):
        if format_in(turn).research:
            commission = _commission(turn, Research(brief=brief_in(turn)))
            turn.steps.start_early(turn.ask(PLAN, commission, _searcher(turn)))


async def plan(turn: Turn, before: Research) -> Plan:
    turn.begin(turn.text("progress.plan"))
    turn.may_search.set()
    made = await turn.ask(PLAN, _commission(turn, before), _searcher(turn))
    keep_to_given(turn, made.only_given_sources)
    return made


def _commission(turn: Turn, before: Research) -> PlanInput:
    """The planner writes the search queries, so it is never shown a source or what came of one."""
    desk = turn.desk
    return PlanInput(
        brief=before.brief,
        current_topics=dict(enumerate(found.topic for found in before.findings)),
        notes=tuple(Remark(author=note.author, text=note.text) for note in desk.notes),
        earlier=desk.recent if desk.notes else (),
    )


def _searcher(turn: Turn) -> Listener | None:
    """Starts each topic's web search as soon as the planner has written its query."""
    web, started = turn.services.web, set()

    async def start(query: str) -> None:
        await turn.may_search.wait()
        if web and web in searches(turn):
            await search(turn, web, query)

    def hear(so_far: str) -> None:
        for query in _queries(so_far)[:MOST_TOPICS]:
            if query not in started:
                started.add(query)
                turn.steps.start_early(start(query))

    return hear if web else None


def _queries(so_far: str) -> list[str]:
    with suppress(ValueError):
        match from_json(so_far, allow_partial=True):
            case {"only_given_sources": False, "topics": [*topics]}:
                queries = (topic.get("query") for topic in topics if isinstance(topic, dict))
                return [query for query in queries if isinstance(query, str)]
    return []
