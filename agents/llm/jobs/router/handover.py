"""Tells the team's own draft from its sources and from the request that it came with."""

from agents.contract import Remark
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class Candidate(Value):
    name: str
    opening: str = ""
    given_earlier: bool = False
    cited_by_another: bool = False


class HandoverInput(Value):
    earlier: tuple[Remark, ...]
    piece_in_hand: str
    texts: dict[int, Candidate]
    message: str


class Handover(Value):
    drafts: tuple[int, ...]
    pasted_from: str = ""
    pasted_to: str = ""
    check: bool
    change: bool
    opinion: bool = False
    companion: bool = False

    def pasted_in(self, message: str) -> slice | None:
        start, last = message.find(self.pasted_from), message.rfind(self.pasted_to)
        is_there = self.pasted_from and self.pasted_to and 0 <= start <= last
        return slice(start, last + len(self.pasted_to)) if is_there else None


def _points_to_real_text(given: HandoverInput, found: Handover) -> object:
    is_pasted = not found.pasted_from or found.pasted_in(given.message)
    return is_pasted and set(found.drafts) <= set(given.texts)


HANDOVER = Job(
    "handover",
    Role.ROUTER,
    HandoverInput,
    Handover,
    _points_to_real_text,
    thinking="low",
    most_tokens=4096,
)
