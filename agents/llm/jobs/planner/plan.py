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


class Lead(Value):
    title: str
    query: str


class Plan(Value):
    # The queries come before the angles, so that searches can start while those are written.
    drop: tuple[int, ...]
    topics: tuple[Lead, ...] = Field(json_schema_extra={"maxItems": MOST_TOPICS})
    angles: tuple[str, ...] = Field(json_schema_extra={"maxItems": MOST_TOPICS})
    approach: str
    notes_followed: tuple[int, ...] = ()

    @property
    def planned(self) -> list[Topic]:
        angles = dict(enumerate(self.angles))
        return [
            Topic(title=lead.title, query=lead.query, angle=angles.get(number, lead.title))
            for number, lead in enumerate(self.topics[:MOST_TOPICS])
        ]


def _has_topics(given: PlanInput, plan: Plan) -> object:
    return plan.topics or given.current_topics or given.has_sources or given.notes


PLAN = Job("plan", Role.PLANNER, PlanInput, Plan, _has_topics, thinking="low", most_tokens=8192)
