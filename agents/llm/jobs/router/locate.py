"""Says which sections of a draft each note concerns."""

from collections.abc import Sequence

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

    def within(self, shown: Sequence[Part]) -> "Reaches":
        """Without the sections that the writer has not read, which an edit could only destroy."""
        numbers = {part.section for part in shown}

        def cut(reach: Reach) -> Reach:
            sections = tuple(n for n in reach.sections if n in numbers)
            may_remove = tuple(n for n in reach.may_remove if n in numbers)
            return reach.model_copy(update={"sections": sections, "may_remove": may_remove})

        return Reaches(notes=tuple(map(cut, self.notes)))


def _covers_notes(given: LocateInput, found: Reaches) -> object:
    return {reach.note for reach in found.notes} >= set(given.notes)


LOCATE = Job(
    "locate", Role.ROUTER, LocateInput, Reaches, _covers_notes, thinking="low", most_tokens=8192
)
