"""Starts a piece on the topic and format that a message gives."""

import re
from dataclasses import replace

from agents import intents
from agents.contract import Action
from agents.editorial.model.brief import Brief, Terms
from agents.editorial.model.formats import Format
from agents.editorial.model.research import Scope
from agents.sources.web.links import links_in
from agents.stages.approval import gates
from agents.stages.intake import bounds
from agents.stages.intake.new_sources import long_discussion
from agents.stages.routing.memory import by_people, latest
from agents.stages.turn import Change, Turn

_NAMED_FORMAT = re.compile(
    r"(?:^|(?<=[\s、。(（]))(?:format|形式|フォーマット) ?[:=：] ?([\w-]+)", re.IGNORECASE
)


async def take_topic(turn: Turn, topic: intents.NewTopic) -> Change:
    """Starts the piece afresh, on the message's brief and format."""
    keeps_format = turn.piece.asked and not topic.format and not format_named(turn)
    format_ = await turn.own_format() if keeps_format else format_in(turn, topic.format)
    piece = replace(
        turn.piece,
        brief=brief_in(turn),
        format=await turn.artifacts.put(format_),
        research=None,
        gate=None,
    )
    return gates.used(turn, Action.REVISE).then(turn.change(piece=piece))


async def clear_old_topic(turn: Turn) -> Change:
    """Sets aside the files and talk of an earlier topic, unless the new one only rewords it."""
    scope = turn.state.scope
    if not turn.piece.research or (await bounds.wish_in(turn, turn.request)).same_files:
        return turn.change()
    state = replace(turn.state, scope=Scope().within(scope.bounds), recent=())
    again = {file.name for file in turn.request.attachments} | set(links_in(turn.request.text))
    pages = await turn.pages(scope.given.values())
    names = [page.source.address for page in pages if page.source.address not in again]
    cleared = replace(turn, state=state)
    return cleared.tell("source.set_aside", names=", ".join(names)) if names else cleared.change()


def format_in(turn: Turn, suggested: str | None = None) -> Format:
    """The format that the message names, or else the channel's."""
    request, formats = turn.request, turn.services.formats
    named = format_named(turn)
    known = suggested if suggested in formats.names() else None
    return formats.choose(named[1] if named else known, request.channel)


def brief_in(turn: Turn) -> Brief:
    request, earlier = turn.request, turn.piece.brief
    said = () if turn.piece.research else request.discussion or turn.state.recent
    if long_discussion(turn):
        said = latest(*said)[-3:]
    known = {request.text, *(note.text for note in turn.piece.notes)}
    background = [it for it in by_people(said) if it.text not in known]
    named = format_named(turn)
    subject = (request.text.replace(named[0], "") if named else request.text).strip(" ,;\n")
    if earlier and earlier.subject == subject:
        return earlier
    return Brief(
        subject=subject,
        background=tuple(remark.text for remark in background),
        authors=(request.author.label, *(remark.author for remark in background)),
        # An answer to the desk's question leaves the rest of the request standing.
        terms=earlier.terms if earlier and turn.piece.asked else Terms(),
    )


def format_named(turn: Turn) -> re.Match[str] | None:
    """Where the message names a format. In "image format: WebP", the words are the subject's."""
    text, names = turn.request.text, turn.services.formats.names()
    for named in _NAMED_FORMAT.finditer(text):
        if named[1].lower() in names or not re.search(r"\w $", text[: named.start()]):
            return named
    return None
