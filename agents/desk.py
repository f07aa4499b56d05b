"""What a thread remembers between turns. It stays small: long texts are on the shelf."""

from enum import StrEnum

from agents.catalogue import DEFAULT_LANGUAGE
from agents.contract import Remark
from agents.editorial.research import Brief, Note
from agents.editorial.value import Value

STORED_FORMAT = 1


class Phase(StrEnum):
    NEW = "new"
    RESEARCHED = "researched"
    DRAFTED = "drafted"
    APPROVED = "approved"


class Desk(Value):
    stored_format: int = STORED_FORMAT
    phase: Phase = Phase.NEW
    language: str = DEFAULT_LANGUAGE
    brief: Brief | None = None
    recent: tuple[Remark, ...] = ()

    research: str | None = None
    draft: str | None = None
    version: int = 0
    gate: str | None = None
    """The one gate at which an approval counts."""

    notes: tuple[Note, ...] = ()
    """Notes stay here until a round has dealt with them, so a failure loses none."""
    paused: bool = False
    """The last round failed or was stopped, and waits for a person."""
    retries: tuple[str, ...] = ()
    """The unused Retry buttons. Each begins with its request's place on the shelf, if any."""

    last_request: str | None = None
    last_outcome: str | None = None
