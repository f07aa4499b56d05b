"""Edits a first draft once, against the brief and the sources."""

from agents.editorial.document.article import edited
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part, by_section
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

    def fits(self, text: str) -> bool:
        """Whether its words mean one place in the text, and only one."""
        if not self.old or text.count(self.old) != 1:
            return False
        return not self.through or text.count(self.through, text.index(self.old)) == 1

    def made_in(self, text: str) -> str:
        if not self.fits(text):
            return text
        start = text.index(self.old)
        end = max(start + len(self.old), text.index(self.through, start) + len(self.through))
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
        whole = by_section(self.sections)
        swaps = [it for it in self.swaps if it.section not in whole]
        # A swap that cannot be made may be half of a move, whose other half would lose the text.
        unplaced = "\n".join(it.new for it in swaps if not it.fits(parts.get(it.section, "")))

        def is_unplaced(words: str) -> bool:
            return bool(words.strip()) and words.strip() in unplaced

        parts |= {n: it for n, it in whole.items() if not is_unplaced(parts.get(n, ""))}
        for swap in swaps:
            if swap.section in parts and not is_unplaced(swap.old):
                parts[swap.section] = swap.made_in(parts[swap.section])
        return edited(text, parts)


def _leaves_text(given: EditInput, edits: Edits) -> object:
    return edits.applied_to(given.sections).strip()


EDIT = Job("edit", Role.REVIEWER, EditInput, Edits, _leaves_text)
