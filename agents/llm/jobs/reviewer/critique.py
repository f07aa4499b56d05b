"""Reads a first draft against the brief and the sources, for the writer's one editing pass."""

from agents.editorial.model.draft import Point
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part
from agents.llm.jobs.writer.write import WriteInput


class CritiqueInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    length: str


class BackedPoint(Point):
    passages: tuple[str, ...] = ()


class Critique(Value):
    essentials: tuple[str, ...] = ()
    points: tuple[BackedPoint, ...]


CRITIQUE = Job("critique", Role.REVIEWER, CritiqueInput, Critique, most_tokens=32_768)
