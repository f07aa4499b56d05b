"""The judge's verdict on a claim, with the things that its ids point to."""

from dataclasses import dataclass

from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Working
from agents.editorial.model.notes import Note

DOUBTS = ("elsewhere", "contradicted", "partly", "not")
"""The words that make a finding, from the one that tells most to the one that tells least."""


@dataclass(frozen=True)
class Answer:
    word: str
    """A verdict, `unchecked`, or `elsewhere` for support in a source that is not cited."""
    passage: Passage | None = None
    gap: str = ""
    statement: Note | None = None
    workings: tuple[Working, ...] = ()
    is_final: bool = True
    """False if part of the evidence went unread, so that it is worth asking again."""
