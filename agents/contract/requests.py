"""What a front end gives the flow: a message, a click or a timer."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import Literal

from pydantic import Field

from agents import intents
from agents.editorial.model.details import image_type
from agents.editorial.model.publication import Order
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


class Person(Value):
    id: str
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or self.id


def may_sign_off(person: Person, approvers: Sequence[Person], *, is_guest: bool) -> bool:
    """Whether they are a listed approver or, where none are listed, a full member."""
    return any(each.id == person.id for each in approvers) if approvers else not is_guest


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
    """The sender did not upload this file, so it is never their edit or a draft to check."""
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
    """What to offer in place of a part of the message that the desk cannot do."""
    addressed: bool = False
    """The bot was mentioned, or this is a direct message."""
    discussion: tuple[Remark, ...] = ()
    """What was said in the thread before the bot was asked into it."""
    discussion_attachments: tuple[Attachment, ...] = ()
    open_elsewhere: tuple[PieceLink, ...] = ()
    """For a direct message outside any thread, the pieces that wait for its author."""
    language: str | None = None
    """The author's language, for a thread that starts with no words to tell it by."""
    time_zone: str = ""
    """The author's time zone, as in `Asia/Tokyo`, if it is known."""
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
