"""Reads a message for what it says about where the desk may look."""

from typing import Literal

from agents.editorial.model.research import Bounds
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class BoundsInput(Value):
    discussion: tuple[str, ...]
    earlier_subject: str
    message: str


class Wish(Value):
    look: Bounds | Literal["unsaid"]
    nothing_else: bool = False
    same_files: bool = False


BOUNDS = Job("bounds", Role.ROUTER, BoundsInput, Wish, thinking="low", most_tokens=4096)
