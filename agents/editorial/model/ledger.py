"""A thread's ledger of rulings, sign-offs, clashes and publications."""

from datetime import datetime

from agents.editorial.model.details import Details
from agents.editorial.model.finding import Finding
from agents.editorial.model.merge import Clash
from agents.editorial.model.notes import Note, Ruling
from agents.editorial.model.publication import Publication
from agents.editorial.model.value import Ref, Value


class SignOff(Value):
    version: int
    text_sha256: str
    file_sha256: str
    approver_id: str
    approver: str
    open_findings: tuple[Finding, ...]
    unapplied_notes: tuple[Note, ...]
    details: Details = Details()
    images: dict[str, str] = {}
    """The SHA-256 of each, by name."""


class Published(Value):
    publication: Publication
    publisher_id: str
    publisher: str


class LedgerEntry(Value):
    """A line in a thread's ledger. Each points to the one before, so adding one costs the same."""

    previous: "Ref[LedgerEntry] | None"
    at: datetime
    version: int
    """The newest version once this had happened, or 0 before the first."""
    rulings: tuple[Ruling, ...] = ()
    signoff: SignOff | None = None
    clashes: tuple[Clash, ...] = ()
    published: Published | None = None
