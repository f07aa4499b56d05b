"""Acts once on the reviewer's reading of a first draft."""

from agents.editorial.document.article import edited
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.critique import BackedPoint
from agents.llm.jobs.writer.write import WriteInput


class EditInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    length: str
    essentials: tuple[str, ...] = ()
    points: tuple[BackedPoint, ...]


class Swap(Value):
    section: int
    old: str
    new: str


class Edits(Value):
    sections: tuple[Part, ...] = ()
    swaps: tuple[Swap, ...] = ()

    def applied_to(self, sections: tuple[Part, ...]) -> str:
        """The edited text. A swap counts only if its words stand exactly once in its section."""
        parts = {part.section: part.markdown for part in sections}
        text = "".join(parts.values())
        parts |= {part.section: part.markdown for part in self.sections if part.section >= 0}
        for swap in self.swaps:
            if swap.old and parts.get(swap.section, "").count(swap.old) == 1:
                parts[swap.section] = parts[swap.section].replace(swap.old, swap.new)
        return edited(text, parts)


def _leaves_text(given: EditInput, edits: Edits) -> object:
    return edits.applied_to(given.sections).strip()


EDIT = Job("edit", Role.WRITER, EditInput, Edits, _leaves_text)
