"""What a thread remembers between turns. It stays small: long texts are on the shelf."""

from enum import StrEnum

from agents.contract import Remark
from agents.editorial.model.notes import Note
from agents.editorial.model.research import Brief, Scope
from agents.editorial.model.value import Value
from agents.messages import DEFAULT_LANGUAGE

STORED_FORMAT = 1


class Phase(StrEnum):
    NEW = "new"
    RESEARCHED = "researched"
    DRAFTED = "drafted"
    APPROVED = "approved"


class ThreadState(Value):
    stored_format: int = STORED_FORMAT
    phase: Phase = Phase.NEW
    language: str = DEFAULT_LANGUAGE
    brief: Brief | None = None
    scope: Scope = Scope()
    recent: tuple[Remark, ...] = ()

    format: str | None = None
    research: str | None = None
    draft: str | None = None
    version: int = 0
    title: str = ""
    ledger: str | None = None
    seconds: float = 0
    """How long people have waited for the desk, in all."""
    gate: str | None = None
    """The one gate at which an approval counts."""

    notes: tuple[Note, ...] = ()
    """Notes that wait for their round."""
    retries: tuple[str, ...] = ()
    """Where on the shelf the work that failed or was stopped is."""
    retries_mentioned: tuple[str, ...] = ()
    """Those of them whose notes an approver has been told were never applied."""
    disputed: str | None = None
    """The one of them whose notes conflict, and wait for a note that settles it."""
    asked_about: tuple[str, ...] = ()
    """The ids of the notes in the last dispute."""
    stopped_turn: str | None = None

    runs: tuple[tuple[str, int], ...] = ()
    """The fan-outs whose tasks and results are in the session's state, and their sizes."""

    last_request: str | None = None
    last_outcome: str | None = None
