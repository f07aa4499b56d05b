"""Writes one answer from a fan-out's results."""

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Manuscript, TopicFacts, has_text


class AggregateInput(Value):
    request: str
    results: tuple[TopicFacts, ...]
    failed: tuple[str, ...]


AGGREGATE = Job("aggregate", Role.WRITER, AggregateInput, Manuscript, has_text)
