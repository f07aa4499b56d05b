"""Breaks a brief into research topics, or changes them on notes."""

from pydantic import Field

from agents.contract import Remark
from agents.editorial.model.brief import Brief
from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role

MOST_TOPICS = 12


class PlanInput(Value):
    brief: Brief
    current_topics: dict[int, Topic]
    notes: tuple[Remark, ...]
    earlier: tuple[Remark, ...]
    has_sources: bool = False
    is_drafted: bool = False


class Heading(Value):
    title: str
    angle: str

    def with_query(self, query: str) -> Topic:
        return Topic(title=self.title, query=query, angle=self.angle)


class Plan(Value):
    # The queries come first, so that searches run while the rest is written.
    queries: tuple[str, ...] = Field(json_schema_extra={"maxItems": MOST_TOPICS})
    topics: tuple[Heading, ...] = Field(json_schema_extra={"maxItems": MOST_TOPICS})
    drop: tuple[int, ...] = ()
    approach: str
    notes_followed: tuple[int, ...] = ()

    @property
    def planned(self) -> list[Topic]:
        return list(map(Heading.with_query, self.topics[:MOST_TOPICS], self.queries))


def _has_topics(given: PlanInput, plan: Plan) -> object:
    wanted = plan.topics or given.current_topics or given.has_sources or given.notes
    return wanted and len(plan.queries) == len(plan.topics)


PLAN = Job("plan", Role.PLANNER, PlanInput, Plan, _has_topics, thinking="low", most_tokens=8192)
