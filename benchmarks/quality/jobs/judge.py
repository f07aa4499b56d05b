"""Compares two articles without knowing whose they are."""

from typing import Annotated, Literal

from pydantic import Field

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from benchmarks.quality.briefs import SourceFile
from benchmarks.quality.jobs.points import POINT_COUNT


class Entry(Value):
    length: str
    text: str


class CompareInput(Value):
    request: str
    sources: tuple[SourceFile, ...]
    points: dict[int, str]
    a: Entry
    b: Entry


class Assessment(Value):
    points_made: tuple[Annotated[int, Field(ge=1, le=POINT_COUNT)], ...]
    errors: tuple[str, ...]
    editing_minutes: int = Field(ge=0)


class Comparison(Value):
    a: Assessment
    b: Assessment
    preferred: Literal["A", "B", "tie"]
    margin: Literal["clear", "slight"]
    why: str


COMPARE = Job("compare", Role.REVIEWER, CompareInput, Comparison, lambda _, it: it.why.strip())
