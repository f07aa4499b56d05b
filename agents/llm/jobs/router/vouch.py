"""Says which flagged sentences a person is vouching for."""

from agents.contract import Remark
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class VouchInput(Value):
    flagged: dict[int, str]
    earlier: tuple[Remark, ...]
    message: str


class Vouched(Value):
    sentences: tuple[int, ...]


def _in_range(given: VouchInput, vouched: Vouched) -> object:
    return set(vouched.sentences) <= set(given.flagged)


VOUCH = Job("vouch", Role.ROUTER, VouchInput, Vouched, _in_range, thinking="low", most_tokens=4096)
