"""What a thread remembers between turns. It stays small: long texts are artifacts."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from agents.contract import Action, Attachment, Outcome, Remark, Request
from agents.editorial.model.brief import Brief
from agents.editorial.model.draft import Draft
from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.formats import Format
from agents.editorial.model.ledger import LedgerEntry
from agents.editorial.model.merge import Merge
from agents.editorial.model.notes import Note
from agents.editorial.model.publication import Order, Publication
from agents.editorial.model.research import Research, Scope
from agents.editorial.model.value import Ref, Value
from agents.editorial.model.watch import Watch
from agents.intents import AboutOnePiece, Approve, Publish, PublishResult, Revise, ShowDraft
from agents.messages import DEFAULT_LANGUAGE

STORED_FORMAT = 2
MAIN = "main"
DESK = "Copydesk"
"""The author of the desk's own replies among a thread's recent remarks."""


class Phase(StrEnum):
    NEW = "new"
    RESEARCHED = "researched"
    DRAFTED = "drafted"
    APPROVED = "approved"


def note_in(request: Request) -> Note:
    text = request.text.strip() or ", ".join(file.name for file in request.attachments)
    return Note(id=request.id, author=request.commenter or request.author.label, text=text)


@dataclass(frozen=True)
class WaitingNote:
    request: Request
    sources: Scope = field(default_factory=Scope)
    """What came with the note. It joins the thread's scope when the note is applied."""


@dataclass(frozen=True)
class Companion:
    kind: str
    label: str
    """What its posts call it, as plain text."""
    made_from: int = 0
    """The version of the main piece that its newest version was made from."""


@dataclass(frozen=True)
class PublishOffer:
    """A gate whose buttons carry out an order, at one of the destinations that it names."""

    gate: str
    order: Order
    names: tuple[str, ...]
    action: Action
    newest: int
    """The piece's newest version when it was made. A later one closes it."""


@dataclass(frozen=True)
class Piece:
    """The article, or a companion made from it. Each has its own versions, gate and sign-off."""

    brief: Brief | None = None
    format: Ref[Format] | None = None
    language: str | None = None
    """The piece's language, if it is not the thread's."""
    research: Ref[Research] | None = None
    draft: Ref[Draft] | None = None
    title: str = ""
    version: int = 0
    shown: int = 0
    """The newest version that is known to have reached the thread."""
    signed: int = 0
    """The newest version that was signed off."""
    ledger: Ref[LedgerEntry] | None = None
    gate: str | None = None
    """The one gate at which an approval counts."""
    asked: bool = False
    """The desk has asked what to write about, or from, and waits for the answer."""
    straight: Request | None = None
    """The request to go straight to the draft, while it waits for the research."""
    waiting: tuple[WaitingNote, ...] = ()
    """Notes that will share the next round."""
    unsettled: tuple[Ref[Merge], ...] = ()
    """Merges with clashes, which hold back a sign-off."""
    companion: Companion | None = None
    citations: CitationStyle = "footnotes"
    for_the_public: bool = False
    """Whether its exports leave out private sources, as a publication always does."""
    offers: tuple[PublishOffer, ...] = ()
    published: tuple[Publication, ...] = ()
    """The latest publication at each destination."""

    @property
    def open_offers(self) -> list[PublishOffer]:
        return [each for each in self.offers if each.newest == self.version]

    @property
    def phase(self) -> Phase:
        if self.draft:
            return Phase.APPROVED if self.signed == self.version else Phase.DRAFTED
        return Phase.RESEARCHED if self.research else Phase.NEW

    @property
    def notes(self) -> list[Note]:
        return [note_in(each.request) for each in self.waiting]

    @property
    def members_notes(self) -> list[Note]:
        """The waiting notes less a file's comments, which nobody is known to stand behind."""
        return [note_in(each.request) for each in self.waiting if not each.request.commenter]

    @property
    def numbered_notes(self) -> dict[int, Remark]:
        """The waiting notes as a model is shown them."""
        return {n: Remark(author=it.author, text=it.text) for n, it in enumerate(self.notes)}


class ParkedRequests(Value):
    requests: tuple[Request, ...] = ()
    notes: tuple[Note, ...] = ()
    """The notes among them, and the unread messages that may be notes."""

    def __add__(self, later: "ParkedRequests") -> "ParkedRequests":
        requests, notes = self.requests + later.requests, self.notes + later.notes
        return ParkedRequests(requests=requests, notes=notes)


@dataclass(frozen=True)
class Parked:
    """Requests that failed or were stopped, and wait behind one Retry button."""

    gate: str
    requests: Ref[ParkedRequests]
    disputed: bool = False
    """The requests are notes that the desk has asked about. They wait for a reply."""
    for_search: bool = False
    """The question is whether to search the web, which the piece's gate asks."""
    warned: bool = False
    """An approver of the main piece has been told that these notes were never applied."""
    warned_at: tuple[str, ...] = ()
    """The companions whose approvers have been told that these notes were never applied."""
    piece: str = MAIN
    """The piece that disputed notes are on."""


@dataclass(frozen=True)
class ThreadState:
    stored_format: int = STORED_FORMAT
    language: str = DEFAULT_LANGUAGE
    language_guessed: bool = False
    """Nobody has written a word yet, as when the thread opened with a bare link."""
    pieces: dict[str, Piece] = field(default_factory=lambda: {MAIN: Piece()})
    """The main piece and its companions, by name."""
    gate_order: tuple[str, ...] = ()
    """Once there are companions: the open gates and the latest others, as they were asked."""
    in_front: str | None = None
    """What was shown since the last gate or sign-off: a piece's name, or the gate of an offer."""
    scope: Scope = field(default_factory=Scope)
    bounds_set_at: datetime | None = None
    """When the message was sent that last said where to look. No earlier one overrules it."""
    bounds_guest: str | None = None
    """The id of the guest who alone set the limit on searching. No other guest may lift it."""
    recent: tuple[Remark, ...] = ()
    files: tuple[Attachment, ...] = ()
    """The latest files that could be a draft, so that one can be read again as it was written."""
    seconds: float = 0
    """How long people have waited for work on this thread, in all."""
    fan_outs: dict[str, Ref[Research]] = field(default_factory=dict)
    """The results of the latest fan-outs, by the id of each one's request."""

    parked: tuple[Parked, ...] = ()
    asked_about: tuple[str, ...] = ()
    """The ids of the notes in the last dispute."""
    stopping: str | None = None
    """The Retry gate of a Stop that has halted work, until that Stop has had its own turn."""
    last_stop: str | None = None
    stalled: bool = False
    """The latest work was stopped or failed, and waits behind a Retry."""
    put_away: bool = False
    watch: Watch | None = None

    last_request: str | None = None
    last_outcome: Ref[Outcome] | None = None

    def with_piece(self, name: str, piece: Piece) -> "ThreadState":
        return replace(self, pieces={**self.pieces, name: piece})

    def piece_for(self, request: Request) -> str:
        """The piece that a request names, or else the one at whose gate it was made."""
        intent = request.intent
        if intent and not isinstance(intent, AboutOnePiece):
            return MAIN
        named = intent.piece if isinstance(intent, ShowDraft | PublishResult) else None
        own = intent.gate if isinstance(intent, Approve | Revise | Publish) else None
        name = named or request.piece or self.piece_at(own or request.seen_gate)
        return name if name in self.pieces else MAIN

    def piece_at(self, gate: str | None) -> str:
        """A gate's id starts with its piece's name, unless it is older than companions."""
        name = (gate or "").partition("/")[0]
        return name if name in self.pieces else MAIN

    @property
    def behind(self) -> list[str]:
        """The companions that were made from an older version than the main piece's newest."""
        newest, pieces = self.pieces[MAIN].version, self.pieces.items()
        return [name for name, it in pieces if it.companion and it.companion.made_from < newest]

    @property
    def waiting_for_search(self) -> Parked | None:
        return next((each for each in self.parked if each.for_search), None)

    @property
    def open_gates(self) -> list[str]:
        asking = (piece.gate for piece in self.pieces.values() if piece.gate)
        offered = [self.watch.offer.gate] if self.watch and self.watch.offer else []
        offered += (it.gate for piece in self.pieces.values() for it in piece.open_offers)
        return [*asking, *offered, *(each.gate for each in self.parked if not each.disputed)]
