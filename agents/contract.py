"""What passes between the flow and a front end: a Request in; Effects and Progress out."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from agents import intents
from agents.editorial.model.details import image_type
from agents.editorial.model.edition import Edition
from agents.editorial.model.publication import Order, Publication
from agents.editorial.model.style import HouseRule
from agents.editorial.model.value import Value
from agents.intents import (
    Ability,
    Approve,
    Correct,
    Intent,
    Retry,
    Revise,
    Search,
    ShowDraft,
    ShowResearch,
    Stop,
)

ReplyKind = Literal[
    "research", "draft", "review", "signoff", "publication", "answer", "notice", "failure"
]


class Person(Value):
    id: str
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or self.id


class Action(StrEnum):
    """The buttons."""

    APPROVE = "approve"
    REVISE = "revise"
    STOP = "stop"
    RETRY = "retry"
    SEARCH = "search"
    SHOW = "show"
    FINDINGS = "findings"
    CORRECT = "correct"
    PUBLISH = "publish"
    OVERWRITE = "overwrite"

    def intent(self, value: str, choice: str = "") -> Intent:
        """What a click on this button, with this value, asks for."""
        match self:
            case Action.APPROVE:
                return Approve(gate=value)
            case Action.REVISE:
                return Revise(gate=value)
            case Action.RETRY:
                return Retry(gate=value)
            case Action.SEARCH:
                return Search(gate=value)
            case Action.CORRECT:
                return Correct(gate=value)
            case Action.PUBLISH | Action.OVERWRITE:
                return intents.Publish(gate=value, order=Order(destination=choice or None))
            case Action.STOP:
                return Stop(turn=value)
            case Action.FINDINGS:
                return ShowResearch(privately=True)
            case Action.SHOW:
                piece, _, number = value.rpartition("/")
                version = int(number) if number.isdecimal() else 0
                return ShowDraft(version=version, privately=True, piece=piece or None)


class Remark(Value):
    author: str
    text: str


class Attachment(Value):
    id: str
    name: str
    size: int = 0
    location: str = ""
    """Where the front end finds it. Only `Controls.download` knows what this means."""
    kind: Literal["file", "canvas", "text"] = "file"
    """A canvas downloads as HTML. A forward or a pasted table is its `text`, with no download."""
    text: str = ""
    date: str = ""
    source_only: bool = False
    """It is not an upload of the sender's, so it is never their edit or a draft to check."""
    forwarded: bool = False

    @property
    def is_image(self) -> bool:
        return self.kind == "file" and bool(image_type(self.name))

    def as_source(self) -> "Attachment":
        return self.model_copy(update={"source_only": True})


class PieceLink(Value):
    title: str
    url: str


class Request(Value):
    """One message, click or timer."""

    id: str
    """Unique within its thread, and the same however often it is delivered."""
    author: Person
    commenter: str = ""
    """For a comment in a file that the author uploaded, the name to show. It proves nothing."""
    by_timer: bool = False
    """The author only set a timer, and is not there. Such a request approves nothing."""
    by_guest: bool = False
    """The author is a guest of the workspace, or could not be told from one."""
    in_shared_channel: bool = False
    """People of another organisation can read the thread."""
    text: str = ""
    """The message without the bot's own mention, or the notes that came with Revise."""
    attachments: tuple[Attachment, ...] = ()
    channel: str = ""
    intent: Intent | None = None
    """None for a message that the router has yet to read."""
    seen_gate: str | None = None
    """For a message, the newest gate that asks approval and was posted before it."""
    piece: str | None = None
    """The piece that a message was read as being about, in a thread that has several."""
    also_cannot: Ability | None = None
    """The nearest thing to a part of the message that the desk cannot do, until it has said so."""
    addressed: bool = False
    """The bot was mentioned, or this is a direct message."""
    discussion: tuple[Remark, ...] = ()
    """What was said in the thread before the bot was asked into it."""
    discussion_attachments: tuple[Attachment, ...] = ()
    open_elsewhere: tuple[PieceLink, ...] = ()
    """For a direct message outside any thread, the pieces that wait for its author."""
    language: str | None = None
    """The author's own, for a thread that starts with no words to tell by."""
    time_zone: str = ""
    """The author's, as in `Asia/Tokyo`, if it is known."""
    sent_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    approvers: tuple[Person, ...] = ()
    """Who may give the final sign-off. With none, anyone may."""
    more_waiting: bool = False
    """Other requests are queued behind this one, so its notes can share a round with theirs."""

    @property
    def uploads(self) -> list[Attachment]:
        """The files that may be the author's own draft."""
        return [each for each in self.attachments if not (each.source_only or each.is_image)]

    def meaning(self, intent: Intent) -> "Request":
        return self.model_copy(update={"intent": intent})


class Gate(Value):
    """A question with buttons. Each button's value is the gate's id."""

    id: str
    question: str
    actions: tuple[Action, ...]
    choices: tuple[str, ...] = ()
    """If there are any, its one action has a button for each."""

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
    """Given when the turn ends."""
    kind: ReplyKind
    language: str
    piece: str = ""
    """The name of the piece that it is about, in a thread that has several."""
    title: str = ""
    """One line of plain text."""
    people: tuple[Person, ...] = ()
    """Named right after the title."""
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
    """Letters and digits that are the same for every version of the piece, and for no other."""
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


class Task(Value):
    title: str
    state: Literal["waiting", "running", "done", "failed"] = "waiting"


class Progress(Value):
    """The whole of a turn's progress card. Each one replaces the last."""

    title: str
    tasks: tuple[Task, ...]
    language: str
    finished: bool = False


class Halt(Value):
    """Why a turn must end early: a person stopped it, or (no person) it keeps crashing."""

    by: Person | None = None


@dataclass(frozen=True)
class Controls:
    """A front end's line to a running turn."""

    report: Callable[[Progress], None] = lambda progress: None
    """Called as the work goes on. It must not block."""
    halt: asyncio.Future[Halt] = field(default_factory=asyncio.Future)
    """Give it a result, before or during the turn, and the turn ends with a Retry."""
    download: Callable[[Attachment], Awaitable[bytes]] | None = None
    """Raises `UnreadableError`. A front end that sends no attachments needs none."""
    keeps_timers: bool = False
    was_posted: Callable[[str], Awaitable[bool]] | None = None
    """Whether a gate that asks approval reached the thread, with all that it asks about.
    A front end that cannot fail to show a reply needs none."""
