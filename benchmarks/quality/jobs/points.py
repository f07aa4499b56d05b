"""Lists the points that a good piece must make, without sight of any article."""

from pydantic import Field

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from benchmarks.quality.briefs import SourceFile

POINT_COUNT = 10


class PointsInput(Value):
    request: str
    sources: tuple[SourceFile, ...]


class Points(Value):
    points: tuple[str, ...] = Field(min_length=POINT_COUNT, max_length=POINT_COUNT)


POINTS = Job("points", Role.REVIEWER, PointsInput, Points)
