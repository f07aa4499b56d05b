"""Edits a first draft once, against the brief and the sources."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from agents.editorial.document.article import edited
from agents.editorial.model.value import Value
from agents.editorial.notes import sentences_added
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

    def place_in(self, text: str) -> range | None:
        """The characters that its words mean, if they mean one place in the text and only one."""
        if not self.old or text.count(self.old) != 1:
            return None
        start = text.index(self.old)
        if self.through and text.count(self.through, start) != 1:
            return None
        end = text.index(self.through, start) + len(self.through)
        return range(start, max(start + len(self.old), end))


class _Change(NamedTuple):
    section: int
    place: range | None
    old: str
    new: str


class Edits(Value):
    # Code reads neither list. They come first so that the model decides before it changes anything.
    essentials: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    sections: tuple[Part, ...] = ()
    swaps: tuple[Swap, ...] = ()

    def applied_to(self, sections: tuple[Part, ...]) -> str:
        parts = {part.section: part.markdown for part in sections}
        text, changes = "".join(parts.values()), list(self._changes(parts))
        unplaced = _unplaced(changes)
        # A change that cannot be made may be half of a move, whose other half would lose the text.
        made = [
            (it.place.start, it.place.stop, it.section, it.new)
            for it in changes
            if it.place is not None
            if not any(cut in unplaced for cut in sentences_added(it.new, it.old))
        ]
        for start, stop, section, new in sorted(made, reverse=True):
            part = parts.get(section, "")
            parts[section] = part[:start] + new + part[stop:]
        return edited(text, parts)

    def _changes(self, parts: Mapping[int, str]) -> Iterator[_Change]:
        """Each change with its place in the draft as the editor read it. Of two that overlap, the
        later has none."""
        taken: defaultdict[int, list[range]] = defaultdict(list)
        for section, new in by_section(self.sections).items():
            old = parts.get(section, "")
            taken[section].append(whole := range(len(old)))
            yield _Change(section, whole, old, new)
        for swap in self.swaps:
            part, others = parts.get(swap.section, ""), taken[swap.section]
            place = swap.place_in(part)
            old = part[place.start : place.stop] if place else swap.old
            if place and all(it.stop <= place.start or place.stop <= it.start for it in others):
                others.append(place)
            else:
                place = None
            yield _Change(swap.section, place, old, swap.new)


def _unplaced(changes: Sequence[_Change]) -> str:
    """The sentences that only the changes without a place would bring in."""
    known = "\n".join(it.old if it.place is None else it.new for it in changes)
    wanted = "\n".join(it.new for it in changes if it.place is None)
    return "\n".join(sentences_added(known, wanted))


def _leaves_text(given: EditInput, edits: Edits) -> object:
    return edits.applied_to(given.sections).strip()


EDIT = Job("edit", Role.REVIEWER, EditInput, Edits, _leaves_text)
