"""Applies the editors' notes to a draft."""

from agents.contract import Remark
from agents.editorial.model.draft import Point
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Outline, Part
from agents.llm.jobs.writer.write import WriteInput


class ReviseInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    outline_of_the_rest: Outline = {}
    own_words: tuple[str, ...]
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    notes: dict[int, Remark]


class NoteAnswer(Value):
    note: int
    applied: bool
    partly: bool = False
    sections: tuple[int, ...]
    why: str
    exact_words: str


class Revision(Value):
    conflict: str
    needs_research: bool
    edits: tuple[Part, ...]
    notes: tuple[NoteAnswer, ...]

    @property
    def wants_research(self) -> bool:
        return self.needs_research and not self.conflict


def leaves_text(given: ReviseInput, revision: Revision) -> object:
    parts = {part.section: part.markdown for part in (*given.sections, *revision.edits)}
    return "".join(parts.values()).strip() or given.outline_of_the_rest


REVISE = Job("revise", Role.WRITER, ReviseInput, Revision, leaves_text)
