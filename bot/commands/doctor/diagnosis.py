"""One line of doctor's report: a level, and a text from the messages."""

from dataclasses import dataclass
from typing import Literal

from agents.errors import Setback
from agents.messages import in_english


@dataclass(frozen=True)
class Diagnosis:
    level: Literal["ok", "note", "problem"]
    text: str


def ok(name: str, /, **values: object) -> Diagnosis:
    return Diagnosis("ok", wording(name, **values))


def note(name: str, /, **values: object) -> Diagnosis:
    """A diagnosis on something that could not be checked from here."""
    return Diagnosis("note", wording(name, **values))


def problem(name: str, /, **values: object) -> Diagnosis:
    return Diagnosis("problem", wording(name, **values))


def advice(failure: Setback) -> str:
    """What a thread would be told of the failure, without its formatting."""
    return in_english(f"failure.{failure.reason}").replace("`", "")


def wording(name: str, /, **values: object) -> str:
    return in_english(f"doctor.{name}", **values)
