"""Work that fails or is stopped is parked behind a Retry button, and nothing else changes."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from agents import intents
from agents.contract import Action, Gate, Halt, Request
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Ref, fingerprint
from agents.errors import Setback
from agents.render.text import markdown
from agents.stages.turn import Change, Halted, Turn
from agents.state import Parked, ParkedRequests, ThreadState, note_in

log = logging.getLogger(__name__)

_NOTHING_TO_REDO = intents.Retry | intents.Stop | intents.Chatter
"""A Retry that is cut short leaves its own button as it was."""
_NOTE = intents.Style | intents.Revise | intents.AddSources | intents.UploadEdit | intents.Restore
_UNREAD = "retry-unread"
"""The gate of the messages that no budget was left to read. It has no button."""


async def park(turn: Turn, cause: Setback, requests: Iterable[Request]) -> Change:
    """Puts the requests behind a Retry button. All that one Stop halts shares one button.

    Waiting notes go with them, so that one which the model refuses blocks no later note.
    """
    state, stopped_by = turn.state, cause.by if isinstance(cause, Halted) else None
    waiting = (note.request for piece in state.pieces.values() for note in piece.waiting)
    work = [*waiting, *(each for each in requests if not isinstance(each.intent, _NOTHING_TO_REDO))]
    if not isinstance(cause, Halted):
        cause.log(log)
    if stopped_by:
        reply = turn.reply("notice", title=turn.text("title.stopped"), people=(stopped_by,))
    else:
        body = markdown(turn.language, f"failure.{cause.reason}", **cause.details)
        reply = turn.reply("failure", body)
    if not work and stopped_by and turn.progress.latest:
        # Failed topics were being tried again, and their Retry is on the research gate.
        return Change(replace(state, stopping=turn.piece.gate), (reply,))
    if not work:
        return turn.change() if stopped_by else turn.change(reply)

    pieces = {name: replace(piece, waiting=()) for name, piece in state.pieces.items()}
    shared = next((it for it in state.parked if stopped_by and it.gate == state.stopping), None)
    ref = await _stored(turn, shared, work)
    gate = shared.gate if shared else f"retry-{fingerprint(ref, turn.sent.id)}"
    parked = (*(each for each in state.parked if each != shared), Parked(gate, ref))
    stopping = gate if stopped_by else state.stopping
    state = replace(state, pieces=pieces, parked=parked, stopping=stopping)
    button = Gate(id=gate, question=turn.text("gate.retry"), actions=(Action.RETRY,))
    return Change(state, () if shared else (reply.model_copy(update={"gate": button}),))


async def keep_unread(turn: Turn, unread: intents.Unread) -> Change:
    """Parks a message with no button and no public word, since it may be only chatter.

    It may also be a note, so it holds back a sign-off. A typed retry brings it back.
    """
    state, request = turn.state, turn.request.model_copy(update={"intent": None})
    kept = next((each for each in state.parked if each.gate == _UNREAD), None)
    ref = await _stored(turn, kept, [request])
    parked = (*(each for each in state.parked if each != kept), Parked(_UNREAD, ref))
    change = Change(replace(state, parked=parked))
    if kept and request.id != turn.sent.id:
        return change  # One answer is enough for all that a retry has brought back.
    why = turn.text(f"unread.{unread.budget}")
    return turn.after(change).tell("unread.kept", privately=True, why=why)


async def stop(turn: Turn) -> Change:
    """Parks the notes whose round has not begun. A running turn has been halted by now."""
    notes_wait = any(piece.waiting for piece in turn.state.pieces.values())
    # A stop that was parked unread must not stop the Retry that has brought it back.
    if notes_wait and turn.request.id == turn.sent.id:
        change = await park(turn, Halted(Halt(by=turn.request.author)), ())
    elif notes_wait or turn.state.stopping:
        change = turn.change()
    else:
        change = turn.tell("notice.nothing_running", privately=True)
    return replace(change, state=replace(change.state, stopping=None, last_stop=turn.request.id))


def open_buttons(state: ThreadState) -> set[str]:
    """The gates of the Retry buttons."""
    return {it.gate for it in state.parked if not it.disputed and it.gate != _UNREAD}


def meant(turn: Turn, retry: intents.Retry) -> Parked | None:
    """The parked work behind the Retry that was clicked or, for a typed retry, the newest."""
    offered = (each for each in reversed(turn.state.parked) if not each.disputed)
    return next((each for each in offered if retry.gate in (None, each.gate)), None)


async def resume(turn: Turn, parked: Parked) -> Change:
    """Takes parked requests back, to be acted on next."""
    used = turn.about(turn.sent).close_gate(parked.gate, Action.RETRY)
    state = replace(turn.state, parked=tuple(it for it in turn.state.parked if it != parked))
    return Change(state, (used,), (await behind(turn, parked)).requests)


async def behind(turn: Turn, parked: Parked) -> ParkedRequests:
    return await turn.artifacts.get(ParkedRequests, parked.requests)


async def unapplied_notes(turn: Turn, parked: Sequence[Parked]) -> list[Note]:
    """The parked notes on the turn's piece, and unread messages, which may be notes on any."""
    notes: list[Note] = []
    for each in parked:
        held = await behind(turn, each)
        read = (request for request in held.requests if request.intent)
        others = {it.id for it in read if turn.state.piece_for(it) != turn.piece_name}
        notes += (note for note in held.notes if note.id not in others)
    return notes


async def _stored(turn: Turn, earlier: Parked | None, new: list[Request]) -> Ref[ParkedRequests]:
    """Stores the new requests after those that were parked earlier behind the same gate."""
    before = await behind(turn, earlier) if earlier else ParkedRequests()
    notes = tuple(note_in(each) for each in new if _may_be_a_note(turn, each))
    return await turn.artifacts.put(before + ParkedRequests(requests=tuple(new), notes=notes))


def _may_be_a_note(turn: Turn, request: Request) -> bool:
    if not request.text and not request.attachments:
        return False
    return isinstance(request.intent, _NOTE) if request.intent else turn.piece.brief is not None
