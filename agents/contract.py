"""What passes between the flow and a front end: a Request in; Sections and Progress out."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import Literal

from pydantic import Field

from agents.editorial.model.value import Value


class Person(Value):
    id: str
    name: str = ""


class Action(StrEnum):
    """An intent that needs no router. A button's action id is one of these."""

    TOPIC = "topic"
    FANOUT = "fanout"
    APPROVE = "approve"
    REVISE = "revise"
    STOP = "stop"
    RETRY = "retry"
    SHOW = "show"
    """Asks for the full text of the version that the button's value names."""
    EXPORT = "export"
    """Asks for the newest version as a file. The text is the extension."""


class Remark(Value):
    author: str
    text: str


class Attachment(Value):
    id: str
    name: str
    size: int = 0
    location: str = ""
    """Where the front end finds it. Only `Controls.download` knows what this means."""


class Request(Value):
    """One message or click."""

    id: str
    """Unique within its thread, and the same however often it is delivered."""
    author: Person
    text: str = ""
    """The message without the bot's own mention, or the notes that came with Revise."""
    attachments: tuple[Attachment, ...] = ()
    channel: str = ""
    action: Action | None = None
    """The button that was used. Without one, the router reads the text."""
    gate: str | None = None
    """The button's value or, for a message, the newest gate with Approve posted before it."""
    addressed: bool = False
    """The bot was mentioned, or this is a direct message."""
    discussion: tuple[Remark, ...] = ()
    """What was said in the thread before the bot was asked into it."""
    language: str | None = None
    """The author's own, for a thread that starts with no words to tell by."""
    sent_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    approvers: tuple[Person, ...] = ()
    """Who may give the final sign-off. With none, anyone may."""
    more_waiting: bool = False
    """Other requests are queued behind this one, so its notes can share a round with theirs."""


class Gate(Value):
    """A question with buttons. Each button's value is the gate's id."""

    id: str
    question: str
    actions: tuple[Action, ...]


class File(Value):
    name: str
    content: bytes


class Reply(Value):
    """One thing that the desk says. A front end shows each id once, in order."""

    id: str
    kind: Literal["research", "draft", "review", "signoff", "answer", "notice", "failure"]
    language: str
    title: str = ""
    """One line of plain text."""
    people: tuple[Person, ...] = ()
    """Named right after the title."""
    body: str = ""
    """Markdown in which text from outside is already inert: see `editorial.markdown`."""
    gate: Gate | None = None
    full_text: int | None = None
    """The version for which to offer a Full text button."""
    file: File | None = None
    private_to: Person | None = None

    @property
    def heading(self) -> str:
        return f"{self.title} {', '.join(each.name or each.id for each in self.people)}".strip()

    def as_text(self) -> str:
        parts = (self.heading, self.body, self.gate.question if self.gate else "")
        return "\n\n".join(filter(None, parts))


class Decision(Value):
    """A gate has been used or, with no action, replaced. It should lose its buttons."""

    gate: str
    action: Action | None = None
    person: Person | None = None
    language: str


class Task(Value):
    title: str
    state: Literal["waiting", "running", "done", "failed"] = "waiting"


class Progress(Value):
    """The whole of a turn's progress card. Each one replaces the last."""

    title: str
    tasks: tuple[Task, ...]
    language: str
    finished: bool = False


class Standing(Value):
    """Where a thread's piece stands."""

    title: str
    """Plain text. Empty while there is no piece."""
    phase: Literal["new", "researched", "drafted", "approved"]
    version: int
    language: str


class Outcome(Value):
    """What a finished turn leaves to be shown."""

    decisions: tuple[Decision, ...] = ()
    sections: tuple[Reply, ...] = ()
    standing: Standing | None = None
    """None if nothing was done, as when colleagues talk to each other."""


class Halt(Value):
    """Why a turn must end early: a person stopped it, or (no person) it keeps crashing."""

    by: Person | None = None


@dataclass(frozen=True)
class Controls:
    """A front end's line to a running turn."""

    report: Callable[[Progress | Decision], None] = lambda update: None
    """Called as things happen. It must not block. Decisions come again in the Outcome."""
    halt: asyncio.Future[Halt] = field(default_factory=asyncio.Future)
    """Give it a result, before or during the turn, and the turn ends with a Retry."""
    download: Callable[[Attachment], Awaitable[bytes]] | None = None
    """Raises `UnreadableError`. A front end that sends no attachments needs none."""
