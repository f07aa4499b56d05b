"""Notes wait on their piece until a round takes them all in together."""

from dataclasses import replace

from agents import intents
from agents.contract import Action, Request
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.research import Research, Scope
from agents.render.research import unsent_text
from agents.render.text import notes_list, paragraphs
from agents.stages import retry
from agents.stages.approval import gates
from agents.stages.approval.refusals import too_late
from agents.stages.intake import new_sources
from agents.stages.turn import Change, Turn
from agents.state import Parked, ParkedRequests, ThreadState, WaitingNote


async def take_note(turn: Turn) -> Change:
    """Adds the request to the piece's waiting notes, even if it was written at an old gate."""
    request, piece = turn.request, turn.piece
    if not request.text.strip():
        if request.attachments:
            only_images = all(file.is_image for file in request.attachments)
            text = turn.text("details.place_these" if only_images else "source.use_these")
        elif isinstance(request.intent, intents.Revise) and request.intent.gate != piece.gate:
            return too_late(turn, request.intent.gate)
        elif piece.draft and (await turn.draft()).open_points:
            text = turn.text("review.apply_points")
        else:
            return turn.tell("notice.say_what", privately=True)
        request = request.model_copy(update={"text": text})
    disputes = (it for it in turn.state.parked if it.disputed and it.piece == turn.piece_name)
    if (dispute := next(disputes, None)) and not request.commenter:
        return (await retry.resume(turn, dispute)).followed_by(request)
    sources, notices = await new_sources.read_sources(turn, only_images=bool(piece.companion))
    if isinstance(request.intent, intents.AddSources) and notices and sources == Scope():
        return turn.change(*notices)
    waiting = (*piece.waiting, WaitingNote(request, sources))
    return turn.change(*notices, piece=replace(piece, waiting=waiting))


def due(turn: Turn) -> list[Request]:
    """The notes whose round comes next. None is due while more requests are queued."""
    waiting = (piece.waiting for piece in turn.state.pieces.values() if piece.waiting)
    return [] if turn.sent.more_waiting else [note.request for note in next(waiting, ())]


async def find_topic(turn: Turn) -> Change:
    """Finds the topic for notes that have none: the request that failed, or else the first note."""
    if parked := retry.meant(turn, intents.Retry()):
        return await retry.resume(turn, parked)
    first, *rest = turn.piece.waiting
    is_source = isinstance(first.request.intent, intents.AddSources)
    request = first.request if is_source else first.request.meaning(intents.NewTopic())
    return turn.change(piece=replace(turn.piece, waiting=tuple(rest))).followed_by(request)


async def ask_which(turn: Turn, question: str) -> Change:
    """Parks notes that conflict, until a later note settles it."""
    notes = turn.piece.notes
    body = paragraphs(turn.text("notice.conflict"), notes_list(notes), plain(question))
    state = replace(await _held(turn), asked_about=tuple(note.id for note in notes))
    return Change(state, (turn.reply("notice", body),))


async def ask_to_search(turn: Turn, research: Research) -> Change:
    """Parks notes that need new facts, and asks whether the queries for those may be sent."""
    held = turn.after(Change(await _held(turn, for_search=True)))
    piece = replace(held.piece, research=await turn.artifacts.put(research))
    body = unsent_text(turn.language, "research.unsent", research.unsent)
    asked = await gates.ask(held, piece, turn.reply("notice", body))
    return gates.used(turn, Action.REVISE).then(asked)


async def _held(turn: Turn, *, for_search: bool = False) -> ThreadState:
    notes, requests = turn.piece.notes, tuple(each.request for each in turn.piece.waiting)
    ref = await turn.artifacts.put(ParkedRequests(requests=requests, notes=tuple(notes)))
    parked = Parked(ref, ref, disputed=True, for_search=for_search, piece=turn.piece_name)
    state = turn.state.with_piece(turn.piece_name, replace(turn.piece, waiting=()))
    return replace(state, parked=(*state.parked, parked))
