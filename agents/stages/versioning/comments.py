"""A Word file's comments become notes."""

import re

from agents import intents
from agents.contract import Attachment, Request
from agents.editorial.model.value import fingerprint
from agents.sources.files.readers import Comment
from agents.sources.files.reading import word_comments
from agents.stages.turn import Turn
from agents.stages.versioning import ledger

_NAME_CHARACTERS = 60
_SCHEME = re.compile(r"(?::|%3a)(?:/|%2f){2,}", re.IGNORECASE)


async def comment_notes(turn: Turn, file: Attachment) -> tuple[Request, ...]:
    """A note for each open comment that no round has yet applied. Raises `UnreadableError`.

    They are to follow the change that makes the file a version. Other kinds of file have none.
    """
    if not file.name.lower().endswith(".docx"):
        return ()
    comments = await word_comments(await turn.download(file))
    rulings = (
        it for entry in (await ledger.entries(turn) if comments else ()) for it in entry.rulings
    )
    known = {it.note.id for it in rulings if it.applied} | {it.id for it in turn.piece.notes}
    requests = {each.id: each for each in (_note(turn, comment) for comment in comments)}
    return tuple(each for id_, each in requests.items() if id_ not in known)


def _note(turn: Turn, comment: Comment) -> Request:
    """The comment as a request of the uploader's, since anyone can type any name into a file."""

    def name(written: str) -> str:
        return written[:_NAME_CHARACTERS] or turn.text("comment.unnamed")

    text = comment.text
    if comment.replies_to is not None:
        text = turn.text("comment.reply", author=name(comment.replies_to), text=text)
    if comment.anchor:
        text = turn.text("comment.anchored", anchor=comment.anchor, text=text)
    uploader = turn.request.author.label
    return turn.request.model_copy(
        update={
            "id": f"comment-{fingerprint(comment.author, text)}",
            "commenter": turn.text("comment.by", author=name(comment.author), uploader=uploader),
            # An address stays legible, but is no longer one that a later step would fetch.
            "text": _SCHEME.sub(": ", text),
            "intent": intents.Revise(gate=turn.request.seen_gate),
            "attachments": (),
            "discussion": (),
            "discussion_attachments": (),
            "open_elsewhere": (),
        }
    )
