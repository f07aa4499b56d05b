"""Reads a reply for the wording that it chooses where two edits clash."""

from typing import Literal

from agents.contract import Remark
from agents.editorial.model.merge import Clash
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class SettleInput(Value):
    clashes: dict[int, Clash]
    message: Remark


class Choice(Value):
    clash: int
    keep: Literal["first", "second", "both", "before", "dictated"]
    words: str = ""


class Settlement(Value):
    choices: tuple[Choice, ...]
    also_a_note: bool = False


def _is_borne_out(given: SettleInput, settlement: Settlement) -> object:
    return all(
        it.clash in given.clashes
        and (it.keep != "dictated" or (it.words.strip() and it.words in given.message.text))
        for it in settlement.choices
    )


SETTLE = Job(
    "settle", Role.ROUTER, SettleInput, Settlement, _is_borne_out, thinking="low", most_tokens=4096
)
