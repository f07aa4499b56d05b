"""Says which sections of a very long draft must be read to apply some notes."""

from agents.contract import Remark
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part


class SkimInput(Value):
    outline: dict[int, str]
    matches: tuple[Part, ...]
    earlier: tuple[Remark, ...]
    notes: dict[int, Remark]


class Skimmed(Value):
    whole: bool
    sections: tuple[int, ...]


def _in_outline(given: SkimInput, found: Skimmed) -> object:
    return found.whole or set(found.sections) <= set(given.outline)


SKIM = Job("skim", Role.ROUTER, SkimInput, Skimmed, _in_outline, thinking="low", most_tokens=8192)
