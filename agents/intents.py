"""What a request can ask for. A button says it outright; the router reads it from a message."""

from typing import Annotated, Literal

from pydantic import Field

from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.publication import Order, Publication
from agents.editorial.model.value import Value

FileKind = Literal["md", "html", "docx", "record"]
Ability = Literal["reminder", "export", "social", "blurb", "research", "write"]
"""What the desk offers in place of something that it cannot do. Each has a fixed message."""


class NewTopic(Value):
    kind: Literal["topic"] = "topic"
    format: str | None = None


class FanOut(Value):
    kind: Literal["fanout"] = "fanout"
    subject: str


class Approve(Value):
    kind: Literal["approve"] = "approve"
    gate: str | None
    """The gate that the person had before them."""
    version: int | None = None
    """The version that their message named."""


class StraightToDraft(Value):
    """The research gate is to be passed unread. This never signs a draft off."""

    kind: Literal["straight"] = "straight"


class Revise(Value):
    """The request's text is a note."""

    kind: Literal["revise"] = "revise"
    gate: str | None = None


class AddSources(Value):
    kind: Literal["source"] = "source"


class UploadEdit(Value):
    """The attached file is the person's own edit of the draft."""

    kind: Literal["edit"] = "edit"
    also_a_note: bool = False


class Wanted(Value):
    kind: str
    language: str = ""
    language_name: str = ""
    wish: str = ""


class MakeCompanions(Value):
    """Companions, or their next versions, from the main piece. With none named, an update."""

    kind: Literal["companion"] = "companion"
    wanted: tuple[Wanted, ...] = ()
    version: int | None = None


class Restore(Value):
    kind: Literal["restore"] = "restore"
    version: int | None = None
    """The version to bring back, or None for the one before the newest."""


class Compare(Value):
    kind: Literal["compare"] = "compare"
    versions: tuple[int, ...] = ()


class Check(Value):
    """A text is to be checked: one that the team gives, or the thread's own piece."""

    kind: Literal["check"] = "check"


class OwnDraft(Value):
    """A text that the team gives is to be version 1, and the request its first note."""

    kind: Literal["own_draft"] = "own_draft"
    file: str | None = None
    """The attachment's name, if it takes no model to tell."""


class Question(Value):
    kind: Literal["question"] = "question"


class Help(Value):
    kind: Literal["help"] = "help"


class Cannot(Value):
    """The request is for something that the desk does not do."""

    kind: Literal["cannot"] = "cannot"
    nearest: Ability


class PutAway(Value):
    """The piece is to leave App Home until someone works on it again."""

    kind: Literal["put_away"] = "put_away"


class ShowResearch(Value):
    kind: Literal["show_research"] = "show_research"
    privately: bool = False


class ShowDraft(Value):
    kind: Literal["show_draft"] = "show_draft"
    version: int | None = None
    privately: bool = False
    piece: str | None = None
    """The piece whose button it was."""


class Export(Value):
    kind: Literal["export"] = "export"
    file: FileKind
    more_files: tuple[FileKind, ...] = ()
    citations: CitationStyle | None = None
    for_the_public: bool | None = None
    """Whether to leave out private sources. Like `citations`, it holds for later files too."""
    version: int | None = None


class Publish(Value):
    kind: Literal["publish"] = "publish"
    order: Order = Order()
    gate: str | None = None
    """The button's gate. The order is then the gate's own, and this one only picks the place."""
    plainly: bool = False
    """Code has read the whole message, so no model's guess is in the order."""
    unclear_time: bool = False


class PublishResult(Value):
    """What came of a `Publish` effect. Only the outbox sends this."""

    kind: Literal["publish_result"] = "publish_result"
    piece: str
    order: Order
    publication: Publication | None = None
    edited_at: str | None = None
    """The address of a post that was left alone, since someone has edited it there."""
    cause: str = ""
    detail: str = ""


class Retry(Value):
    kind: Literal["retry"] = "retry"
    gate: str | None = None
    """The button's gate. A typed retry has none, and means the newest."""


class Search(Value):
    """The web queries shown at the gate may be sent."""

    kind: Literal["search"] = "search"
    gate: str | None


class Vouch(Value):
    """The request's author stands behind some sentences that the review has flagged."""

    kind: Literal["vouch"] = "vouch"


class Style(Value):
    """The message sets, drops or asks for rules of the house style. It may ask for more too."""

    kind: Literal["style"] = "style"


class Watch(Value):
    kind: Literal["watch"] = "watch"
    days: int = 7


class StopWatching(Value):
    kind: Literal["stop_watching"] = "stop_watching"


class WatchDue(Value):
    kind: Literal["watch_due"] = "watch_due"
    watch: str
    next_is_set: bool = False


class Correct(Value):
    """The correction that a watch has offered is to be prepared."""

    kind: Literal["correct"] = "correct"
    gate: str | None = None


class Stop(Value):
    kind: Literal["stop"] = "stop"
    turn: str | None = None
    """The turn whose button it was. A typed stop has none, and halts all turns before it."""


class Chatter(Value):
    kind: Literal["chatter"] = "chatter"


class Unread(Value):
    """A message that no budget is left to read."""

    kind: Literal["unread"] = "unread"
    budget: str


AboutOnePiece = (
    Approve
    | Revise
    | UploadEdit
    | Restore
    | Compare
    | Question
    | ShowDraft
    | Export
    | Vouch
    | Publish
    | PublishResult
)
"""The intents that may be about a companion. Others concern the main piece or the thread."""

Intent = Annotated[
    NewTopic
    | FanOut
    | Approve
    | StraightToDraft
    | Revise
    | AddSources
    | UploadEdit
    | MakeCompanions
    | Restore
    | Compare
    | Check
    | OwnDraft
    | Question
    | Help
    | Cannot
    | PutAway
    | ShowResearch
    | ShowDraft
    | Export
    | Publish
    | PublishResult
    | Retry
    | Search
    | Vouch
    | Style
    | Watch
    | StopWatching
    | WatchDue
    | Correct
    | Stop
    | Chatter
    | Unread,
    Field(discriminator="kind"),
]
