"""Corrects what the checks found in a draft."""

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Excerpt, Part
from agents.llm.jobs.writer.write import WriteInput


class Problem(Value):
    section: int
    sentence: str
    problem: str
    source_says: Excerpt | None


class FixInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    problems: tuple[Problem, ...]


class Corrections(Value):
    edits: tuple[Part, ...]


FIX = Job("fix", Role.WRITER, FixInput, Corrections)
