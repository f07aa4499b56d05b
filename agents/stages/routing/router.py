"""Reads a message for its intent. What that intent may do is for the flow to decide."""

import re
from collections.abc import Sequence

from pydantic import TypeAdapter

from agents import intents
from agents.contract import Request
from agents.errors import OverBudget
from agents.llm.jobs.router.route import ROUTE, RouteInput, Routing
from agents.runtime.nodes import as_node
from agents.stages import retry
from agents.stages.approval import gates
from agents.stages.companions.addressing import addressed
from agents.stages.publishing import offers, wording
from agents.stages.routing.memory import REMARK_CHARACTERS, by_people, latest, remark_in
from agents.stages.routing.plain_forms import is_plain_stop, read_plainly
from agents.stages.turn import Turn
from agents.state import Phase

_FANOUT_COMMAND = re.compile(r"\A\s*(/fanout\b|fan[ -]?out\b( again)?[:,]?)", re.IGNORECASE)
_REMEMBER = re.compile(r"[\s*_]*(remember|覚えて(おいて)?)[*_]* ?[:：]", re.IGNORECASE)
_INTENT = TypeAdapter[intents.Intent](intents.Intent)


async def read(turn: Turn, behind: Sequence[Request] = ()) -> Request:
    """The request with its intent. `behind` are requests that will have their turns first."""
    if intent := obvious(turn):
        return turn.request.meaning(intent)
    try:
        routing = await turn.unless_halted(as_node("route", lambda: _ask(turn, behind)))
    except OverBudget as over:
        if plain := read_plainly(turn.request, turn.state.recent):
            return _as_read(turn, plain)
        if turn.piece.waiting and not turn.piece.brief:
            raise  # Those notes would bring the message back again and again, to find their topic.
        return turn.request.meaning(intents.Unread(budget=over.reason))
    return _as_read(turn, routing)


def _as_read(turn: Turn, routing: Routing) -> Request:
    turn = turn.about(addressed(turn.state, turn.request, routing))
    # What a message asks beside the house style is read again, on its own.
    in_part = None if routing.intent in ("cannot", "chatter", "style") else routing.also_cannot
    return turn.request.meaning(_intent(turn, routing)).model_copy(update={"also_cannot": in_part})


def obvious(turn: Turn) -> intents.Intent | None:
    """The intent, where it takes no model to tell."""
    request = turn.request
    if request.intent:
        return request.intent
    if request.text.lstrip().lower().startswith("/fanout"):
        return _intent(turn, Routing(intent="fanout"))
    if is_plain_stop(request.text):  # Stop has to work when the model is the thing that hangs.
        return intents.Stop()
    if request.addressed and _REMEMBER.match(request.text):
        return intents.Style()
    if request.text.strip() or request.uploads:
        return None
    if request.attachments:
        return intents.AddSources()
    if request.discussion and not turn.piece.brief:
        return intents.NewTopic()
    return intents.Help() if request.addressed else intents.Chatter()


async def _ask(turn: Turn, behind: Sequence[Request]) -> Routing:
    request, state, piece = turn.request, turn.state, turn.piece
    phase, subject = piece.phase, piece.brief.title if piece.brief else ""
    if behind and not piece.brief:
        # By this message's turn, the thread's first request will have been researched.
        phase, subject = Phase.RESEARCHED, behind[0].text
    elif state.parked and not piece.brief:
        subject = (await retry.behind(turn, state.parked[-1])).requests[0].text
    before = (said for each in behind for said in (*each.discussion, remark_in(each)) if said.text)
    given = RouteInput(
        phase=phase,
        subject=subject[:REMARK_CHARACTERS],
        newest_version=piece.version,
        retry_offered=any(not each.disputed for each in state.parked)
        or bool(offers.to_retry(turn, None)),
        asked_which_note=any(it.unsettled for it in state.pieces.values())
        or any(it.disputed and not it.for_search for it in state.parked),
        asked_for_topic=piece.asked,
        open_elsewhere=bool(request.open_elsewhere),
        searches_offered=bool(await gates.offered_searches(turn)),
        correction_offered=bool(state.watch and state.watch.offer),
        formats=turn.services.formats.names() if piece.phase is Phase.NEW else {},
        companion_kinds=turn.services.companions.names() if phase is not Phase.NEW else {},
        companions={name: it.companion.label for name, it in state.pieces.items() if it.companion},
        destinations=tuple(turn.services.destinations),
        earlier=latest(*by_people(state.recent), *before, *request.discussion),
        addressed=request.addressed,
        message=remark_in(request),
        attachments=tuple(file.name for file in request.attachments),
    )
    # A message has one reading, however the thread has moved on since it was acknowledged.
    return await turn.steps.ask(ROUTE, given, known_by=(request.id, request.text))


def _intent(turn: Turn, routing: Routing) -> intents.Intent:
    request, piece, version = turn.request, turn.piece, routing.version
    match routing.intent:
        case "topic":
            return intents.NewTopic(format=routing.format)
        case "question" if request.addressed and not piece.brief:
            # With no piece to ask about, a question is what to write about.
            return intents.NewTopic(format=routing.format)
        case "companion" if not piece.brief and not turn.state.parked:
            return intents.NewTopic(format=routing.format)
        case "companion":
            return intents.MakeCompanions(wanted=routing.companions, version=version)
        case "fanout":
            return intents.FanOut(subject=_FANOUT_COMMAND.sub("", request.text))
        case "approve":
            return intents.Approve(gate=request.seen_gate, version=version)
        case "edit" if request.uploads and piece.draft:
            return intents.UploadEdit(also_a_note=routing.also_a_note)
        case "edit" if request.uploads and routing.also_a_note:
            return intents.OwnDraft()
        case "edit" if request.attachments:
            return intents.AddSources()
        case "revise" | "edit":
            return intents.Revise(gate=request.seen_gate)
        case "publish":
            return wording.intent_in(request, routing)
        case "search":
            return intents.Search(gate=request.seen_gate)
        case "watch" if routing.every_days is not None:
            return intents.Watch(days=routing.every_days)
        case "restore":
            return intents.Restore(version=version)
        case "compare":
            named = (version, routing.other_version)
            return intents.Compare(versions=tuple(each for each in named if each is not None))
        case "cannot":
            return intents.Cannot(nearest=routing.nearest or "write")
        case "show" if files := _files(routing):
            return intents.Export(
                file=files[0],
                more_files=files[1:],
                version=version,
                citations=routing.citations,
                for_the_public=routing.readers and routing.readers == "public",
            )
        case "show":
            if routing.show == "research" or not (routing.show or piece.draft):
                return intents.ShowResearch()
            return intents.ShowDraft(version=version)
    return _INTENT.validate_python({"kind": routing.intent})


def _files(routing: Routing) -> tuple[intents.FileKind, ...]:
    """The kinds of file that a message asks to see. Only a file has a style of citations."""
    if routing.show is None or routing.show == "draft" or routing.show == "research":
        return routing.more_files or (("md",) if routing.citations or routing.readers else ())
    return routing.show, *routing.more_files
