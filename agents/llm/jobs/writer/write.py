"""Writes the first draft."""

from agents.editorial.model.formats import Format
from agents.editorial.model.research import Brief
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Manuscript, TopicFacts, has_text


class WriteInput(Value):
    format: Format
    brief: Brief
    research: tuple[TopicFacts, ...]
    material: tuple[str, ...]
    wishes: tuple[str, ...]


WRITE = Job("write", Role.WRITER, WriteInput, Manuscript, has_text)
