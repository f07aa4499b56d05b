"""Editors' notes, and what became of each."""

from agents.editorial.model.value import Value


class Note(Value):
    id: str
    author: str
    text: str


class Ruling(Value):
    """What became of a note."""

    note: Note
    applied: bool
    """True only if all of it was done."""
    partly: bool = False
    why: str = ""
    """What was not done, or why not."""
