"""What a turn asks the front end to do, such as post a reply or publish a version."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from agents.contract.requests import Action, Person, Request
from agents.editorial.model.edition import Edition
from agents.editorial.model.publication import Order, Publication
from agents.editorial.model.style import HouseRule
from agents.editorial.model.value import Value

ReplyKind = Literal[
    "research", "draft", "review", "signoff", "publication", "answer", "notice", "failure"
]


class Gate(Value):
    """A question with buttons. Each button's value is the gate's id."""

    id: str
    question: str
    actions: tuple[Action, ...]
    choices: tuple[str, ...] = ()
    """Names to choose from. The gate's one action then has a button for each."""

    @property
    def asks_approval(self) -> bool:
        """Whether a typed message can approve something at it: the piece, or some searches."""
        return Action.APPROVE in self.actions or Action.SEARCH in self.actions


class File(Value):
    name: str
    content: bytes


class Reply(Value):
    """The effect of saying one thing in the thread. A front end shows each id once."""

    effect: Literal["reply"] = "reply"
    id: str = ""
    """The reply's id, which is set when the turn ends."""
    kind: ReplyKind
    language: str
    piece: str = ""
    """The name of the piece that it is about, in a thread that has several."""
    title: str = ""
    """One line of plain text."""
    people: tuple[Person, ...] = ()
    """The people to mention right after the title."""
    body: str = ""
    """Markdown in which text from outside is already inert."""
    gate: Gate | None = None
    full_text: int | None = None
    """The version for which to offer a Full text button."""
    more_findings: bool = False
    """The research is abridged, so a button should offer all of it."""
    file: File | None = None
    beside: tuple[File, ...] = ()
    """The images that the file refers to by name."""
    private_to: Person | None = None

    @property
    def heading(self) -> str:
        return f"{self.title} {', '.join(each.label for each in self.people)}".strip()

    def as_text(self) -> str:
        parts = (self.heading, self.body, self.gate.question if self.gate else "")
        return "\n\n".join(filter(None, parts))


class CloseGate(Value):
    """The effect of taking the buttons off a gate that was used or, with no action, replaced."""

    effect: Literal["close_gate"] = "close_gate"
    gate: str
    action: Action | None = None
    person: Person | None = None
    language: str


class Standing(Value):
    """Where a thread's main piece stands or, once it is signed, a companion that waits to be."""

    title: str
    """Plain text. Empty while there is no piece."""
    phase: Literal["new", "researched", "drafted", "approved"]
    version: int
    language: str
    stalled: bool = False
    """The latest work was stopped or failed."""
    put_away: bool = False
    watched: bool = False


class ListPiece(Value):
    """The effect of listing the piece among the work of the person whose request this was."""

    effect: Literal["list_piece"] = "list_piece"
    standing: Standing


class SetTimer(Value):
    """The effect of having the request come back to the thread when its `sent_at` comes."""

    effect: Literal["set_timer"] = "set_timer"
    request: Request


class ChangeStyle(Value):
    """The effect of keeping and dropping rules of the house style. The runner makes it happen."""

    effect: Literal["change_style"] = "change_style"
    thread: str
    request: str
    channel: str
    kept: tuple[HouseRule, ...]
    texts: dict[str, str]
    """The text of each new guide or sample, by its rule's id."""
    dropped: tuple[str, ...]


class Publish(Value):
    """The effect of putting a signed version on one of the team's sites."""

    effect: Literal["publish"] = "publish"
    destination: str
    key: str
    """The piece's id, in letters and digits. All its versions share it."""
    edition: Edition
    summary: str
    """The review in brief, as inert Markdown that names no private source."""
    goes_live: bool = False
    goes_live_at: datetime | None = None
    earlier: Publication | None = None
    overwrites: bool = False
    """Someone has agreed that edits which were made there may be lost."""
    piece: str = ""
    order: Order = Order()
    """This and `piece` come back with the result. A destination needs neither."""


Effect = Annotated[
    Reply | CloseGate | ChangeStyle | ListPiece | Publish | SetTimer, Field(discriminator="effect")
]


class Outcome(Value):
    """A finished turn's effects, in the order in which they must happen."""

    effects: tuple[Effect, ...] = ()

    @property
    def replies(self) -> list[Reply]:
        return [effect for effect in self.effects if isinstance(effect, Reply)]
