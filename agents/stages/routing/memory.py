"""The last few things said in a thread, so that "do what she suggests" can be understood."""

from collections.abc import Iterable
from dataclasses import replace

from agents import intents
from agents.contract import Remark, Reply, Request
from agents.sources.files.drafts import is_draft
from agents.stages.turn import Change, Turn
from agents.state import DESK, MAIN

FILES_KEPT = 20
REMARKS_KEPT = 8
REMARK_CHARACTERS = 500
REPLY_CHARACTERS = 1500
"""The length kept of a desk's reply. "Use the fifth" may point to the end of one."""


def remember(turn: Turn, change: Change) -> Change:
    """Adds the request, its files and the desk's answers to what the thread remembers."""
    posted = (*turn.request.discussion_attachments, *turn.request.attachments)
    if new := [it for it in posted if it.kind == "file" and is_draft(it.name) and not it.forwarded]:
        files = tuple(dict.fromkeys([*change.state.files, *new]))[-FILES_KEPT:]
        change = replace(change, state=replace(change.state, files=files))
    request, recent = turn.request, change.state.recent
    said = latest(*request.discussion, remark_in(request))
    theirs = by_people(recent)
    known = said[-1] in (theirs[-1:] if request.id == turn.sent.id else theirs)
    is_talk = request.text and not request.commenter
    if known or not is_talk or isinstance(request.intent, intents.Retry | intents.Stop):
        said = ()
    replies = (each for each in change.effects if isinstance(each, Reply))
    answers = [
        Remark(author=DESK, text=each.body)
        for each in replies
        if each.body and (each.kind == "answer" or _offers_choices(each))
    ]
    if not said and not answers:
        return change
    return replace(change, state=replace(change.state, recent=latest(*recent, *said, *answers)))


def _offers_choices(reply: Reply) -> bool:
    """Whether it is a companion that opens with a numbered list, as headline options do."""
    return reply.kind == "draft" and reply.piece not in ("", MAIN) and reply.body.startswith("1. ")


def by_people(remarks: Iterable[Remark]) -> tuple[Remark, ...]:
    """The remarks less the desk's own, which quote sources. For jobs that can pass a gate."""
    return tuple(each for each in remarks if each.author != DESK)


def remark_in(request: Request) -> Remark:
    return Remark(author=request.author.label, text=request.text)


def latest(*remarks: Remark) -> tuple[Remark, ...]:
    return tuple(
        Remark(
            author=each.author,
            text=each.text[: REPLY_CHARACTERS if each.author == DESK else REMARK_CHARACTERS],
        )
        for each in remarks[-REMARKS_KEPT:]
    )
