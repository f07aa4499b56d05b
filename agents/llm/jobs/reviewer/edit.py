"""Edits a first draft once, against the brief and the sources."""

from agents.editorial.document.article import edited
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part
from agents.llm.jobs.writer.fix import Problem
from agents.llm.jobs.writer.write import WriteInput


class EditInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    length: str
    problems: tuple[Problem, ...] = ()


class Swap(Value):
    section: int
    old: str
    through: str = ""
    """The last words of a long passage, of which `old` is then only the first."""
    new: str

    def made_in(self, text: str) -> str:
        """The text with the swap, or unchanged if the words could mean more than one place."""
        if not self.old or text.count(self.old) != 1:
            return text
        start = text.index(self.old)
        end = start + len(self.old)
        if self.through:
            if text.count(self.through, start) != 1:
                return text
            end = max(end, text.index(self.through, start) + len(self.through))
        return text[:start] + self.new + text[end:]


class Edits(Value):
    # Code reads neither list. They come first so that the model decides before it changes anything.
    essentials: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    sections: tuple[Part, ...] = ()
    swaps: tuple[Swap, ...] = ()

    def applied_to(self, sections: tuple[Part, ...]) -> str:
        parts = {part.section: part.markdown for part in sections}
        text = "".join(parts.values())
        parts |= {part.section: part.markdown for part in self.sections if part.section >= 0}
        for swap in self.swaps:
            if swap.section in parts:
                parts[swap.section] = swap.made_in(parts[swap.section])
        return edited(text, parts)


def _leaves_text(given: EditInput, edits: Edits) -> object:
    return edits.applied_to(given.sections).strip()


EDIT = Job("edit", Role.REVIEWER, EditInput, Edits, _leaves_text)
