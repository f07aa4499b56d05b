"""Writes a short companion to an article, such as a social post."""

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Manuscript, has_text
from agents.llm.jobs.writer.write import WriteInput


class AdaptInput(Value):
    dossier: WriteInput
    language: str
    was: str = ""
    problems: tuple[str, ...] = ()


ADAPT = Job("adapt", Role.WRITER, AdaptInput, Manuscript, has_text, most_tokens=16_384)
