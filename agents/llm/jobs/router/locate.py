"""Says which sections of a draft each note concerns."""

from agents.contract import Remark
from agents.editorial.model.details import DETAIL_NAMES, Details, DetailValues
from agents.editorial.model.draft import Point
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Outline, Part


class LocateInput(Value):
    sections: tuple[Part, ...]
    outline_of_the_rest: Outline = {}
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    notes: dict[int, Remark]
    details: Details = Details()


class NewDetails(Value):
    slug: str | None = None
    description: str | None = None
    tags: tuple[str, ...] | None = None
    author: str | None = None

    def values(self) -> DetailValues:
        return {name: it for name in DETAIL_NAMES if (it := getattr(self, name)) is not None}


class Reach(Value):
    """The sections that one note allows the writer to change, and to take out altogether."""

    note: int
    sections: tuple[int, ...]
    may_remove: tuple[int, ...]
    asks_for_points: bool = False
    only_wording: bool = False
    removes_images: tuple[str, ...] = ()
    details: NewDetails = NewDetails()
    only_details: bool = False

    @property
    def sets_only_details(self) -> bool:
        return self.only_details and bool(self.details.values())


class Reaches(Value):
    notes: tuple[Reach, ...]

    @property
    def sections(self) -> set[int]:
        return {n for reach in self.notes for n in (*reach.sections, *reach.may_remove)}


def _covers_notes(given: LocateInput, found: Reaches) -> object:
    return {reach.note for reach in found.notes} >= set(given.notes)


LOCATE = Job(
    "locate", Role.ROUTER, LocateInput, Reaches, _covers_notes, thinking="low", most_tokens=8192
)
