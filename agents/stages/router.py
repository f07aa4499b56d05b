"""Says what a request means. What that may do is for the flow to decide."""

import re

from agents.contract import Remark, Request
from agents.editorial.research import Note
from agents.llm.jobs import ROUTE, Message, Routing
from agents.stages.nodes import stage
from agents.stages.turn import Turn

REMARKS_KEPT = 8
REMARK_CHARACTERS = 500

# Stop has to work when the model is the thing that hangs.
PLAIN_STOP = re.compile(r"\W*(stop|cancel|ストップ|止めて|やめて|中止|停止)\W*", re.IGNORECASE)
FANOUT_COMMAND = re.compile(r"\A\s*(/fanout\b|fan[ -]?out\b( again)?[:,]?)", re.IGNORECASE)


@stage
async def route(turn: Turn) -> Routing:
    request, desk = turn.request, turn.desk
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
    message = Message(
        phase=desk.phase,
        subject=desk.brief.subject[:REMARK_CHARACTERS] if desk.brief else "",
        retry_offered=bool(desk.retries),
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
    return routing


def remark(request: Request) -> Remark:
    return Remark(author=request.author.name or request.author.id, text=request.text)


def note_from(request: Request) -> Note:
    return Note(id=request.id, author=remark(request).author, text=request.text.strip())


def remember(turn: Turn) -> None:
    """Keeps the last few things said, so that "do what she suggests" can be understood."""
    if turn.request.text:
        said = (*turn.desk.recent, *turn.request.discussion, remark(turn.request))
        turn.update(recent=_latest(*said))


def _latest(*remarks: Remark) -> tuple[Remark, ...]:
    return tuple(
        Remark(author=each.author, text=each.text[:REMARK_CHARACTERS])
        for each in remarks[-REMARKS_KEPT:]
    )
