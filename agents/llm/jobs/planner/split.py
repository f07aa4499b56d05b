"""Breaks a fan-out's request into tasks."""

from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class SplitInput(Value):
    request: str


class Tasks(Value):
    tasks: tuple[Topic, ...]


SPLIT = Job(
    "split",
    Role.PLANNER,
    SplitInput,
    Tasks,
    lambda _, plan: plan.tasks,
    thinking="low",
    most_tokens=16_384,
)
