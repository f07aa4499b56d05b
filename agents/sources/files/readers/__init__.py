"""One reader for each kind of file. Each is a function from bytes to a `Reading`."""

from typing import NamedTuple

from agents.editorial.model.evidence import Omission

LARGEST_FILE = 25_000_000


class Reading(NamedTuple):
    text: str
    title: str = ""
    date: str = ""
    omissions: tuple[Omission, ...] = ()
    page_starts: tuple[int, ...] = ()
    """Where in the text each page or slide starts, blank ones too."""


class UnreadableError(Exception):
    """A source could not be read. `cause` is a key under `unreadable` in the messages."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Comment(NamedTuple):
    """A remark in a document's margin."""

    author: str
    text: str
    anchor: str
    replies_to: str | None
    """The author of the comment that it answers."""
