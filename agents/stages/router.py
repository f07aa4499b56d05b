"""Says what a request means. What that may do is for the flow to decide."""

import re

from agents.contract import Action, Remark, Request
from agents.editorial.model.notes import Note
from agents.llm.jobs import ROUTE, RouteInput, Routing
from agents.messages import language_of
from agents.runtime.nodes import as_node
from agents.stages.turn import Turn

REMARKS_KEPT = 8
REMARK_CHARACTERS = 500

# Stop has to work when the model is the thing that hangs.
PLAIN_STOP = re.compile(r"\W*(stop|cancel|ストップ|止めて|やめて|中止|停止)\W*", re.IGNORECASE)
FANOUT_COMMAND = re.compile(r"\A\s*(/fanout\b|fan[ -]?out\b( again)?[:,]?)", re.IGNORECASE)


def obvious(turn: Turn) -> Routing | None:
    """The intent, where it takes no model to tell."""
    request, desk = turn.request, turn.desk
    if request.action is Action.SHOW:
        version = int(request.gate) if request.gate and request.gate.isdecimal() else 0
        return Routing(intent="show", show="draft", version=version)
    if request.action is Action.EXPORT:
        return Routing.model_validate({"intent": "show", "show": request.text})
    if request.action:
        return Routing.model_validate({"intent": request.action.value})
    if request.text.lstrip().lower().startswith("/fanout"):
        return Routing(intent="fanout")
    if PLAIN_STOP.fullmatch(request.text):
        return Routing(intent="stop")
    if not request.text.strip() and not request.attachments:
        if request.discussion and not desk.brief:
            return Routing(intent="topic")
        return Routing(intent="help" if request.addressed else "chatter")
    return None


async def route(turn: Turn) -> Routing:
    return obvious(turn) or await as_node("route", lambda: _ask(turn))


async def _ask(turn: Turn) -> Routing:
    request, desk = turn.request, turn.desk
    message = RouteInput(
        phase=desk.phase,
        subject=desk.brief.subject[:REMARK_CHARACTERS] if desk.brief else "",
        newest_version=desk.version,
        retry_offered=any(retry != desk.disputed for retry in desk.retries),
        asked_which_note=desk.disputed is not None,
        formats={} if desk.research or desk.draft else turn.services.formats.names(),
        earlier=_latest(*desk.recent, *request.discussion),
        addressed=request.addressed,
        message=remark(request),
        attachments=tuple(file.name for file in request.attachments),
    )
    routing = await turn.ask(ROUTE, message)
    if routing.intent == "question" and request.addressed and not desk.brief:
        # With no piece to ask about, a question is what to write about.
        return routing.model_copy(update={"intent": "topic"})
    if routing.intent == "edit" and not (desk.draft and request.attachments):
        return Routing(intent="source" if request.attachments else "revise")
    return routing


def remark(request: Request) -> Remark:
    return Remark(author=request.author.name or request.author.id, text=request.text)


def note_from(request: Request) -> Note:
    return Note(id=request.id, author=remark(request).author, text=request.text.strip())


def learn_language(turn: Turn) -> None:
    """A thread keeps the language of its first words."""
    request, desk = turn.request, turn.desk
    if not desk.recent and not desk.brief:
        said = " ".join([request.text, *(each.text for each in request.discussion)])
        turn.update(language=language_of(said) or request.language or desk.language)


def remember(turn: Turn) -> None:
    """Keeps the last few things said, so that "do what she suggests" can be understood."""
    if turn.request.text and turn.request.action is not Action.EXPORT:
        said = (*turn.desk.recent, *turn.request.discussion, remark(turn.request))
        turn.update(recent=_latest(*said))


def _latest(*remarks: Remark) -> tuple[Remark, ...]:
    return tuple(
        Remark(author=each.author, text=each.text[:REMARK_CHARACTERS])
        for each in remarks[-REMARKS_KEPT:]
    )
