"""A turn that fails or is stopped ends in a plain message, and can be taken up again."""

from agents.concurrency import together
from agents.contract import Action, Gate, Halt, Request
from agents.editorial.document.markdown import plain
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Value
from agents.errors import Setback
from agents.stages import pages
from agents.stages.router import note_from
from agents.stages.turn import Turn


class Unfinished(Value):
    """What a Retry button stands for. Its place on the shelf is the button's value."""

    turn: str
    """The turn that posted the button. Requests that one Stop halted share it."""
    request: Request | None
    """None if it had had its effect, and only the round on the notes was left."""
    notes: tuple[Note, ...]
    maybe_a_note: bool


async def set_aside(turn: Turn, cause: Setback | Halt) -> None:
    """Waiting notes go with the Retry, so that one which was stopped or refused blocks no other."""
    request = None if turn.request_done else turn.request
    said = turn.request.text or turn.request.attachments
    unread = bool(said) and turn.intent in (None, "revise", "source", "edit", "restore")
    desk, stopped = turn.desk, isinstance(cause, Halt) and cause.by is not None
    same_stop = stopped and desk.retries and desk.stopped_turn == desk.last_request
    first = (await turn.shelf.get(Unfinished, desk.retries[-1])).turn if same_stop else turn.id
    place = await turn.shelf.put(
        Unfinished(
            turn=first,
            request=request,
            notes=turn.desk.notes,
            maybe_a_note=unread and request is not None and turn.desk.brief is not None,
        )
    )
    turn.update(retries=(*turn.desk.retries, place), notes=())
    gate = Gate(id=place, question=turn.text("gate.retry"), actions=(Action.RETRY,))
    if isinstance(cause, Setback):
        body = turn.markdown(f"failure.{cause.reason}", **cause.details)
        turn.post("failure", body=body, gate=gate)
    elif cause.by:
        turn.update(stopped_turn=turn.id)
        if not same_stop:
            turn.post("notice", title=turn.text("title.stopped"), people=[cause.by], gate=gate)
    else:
        turn.post("failure", body=turn.text("failure.crashed"), gate=gate)


async def ask_which(turn: Turn, question: str) -> None:
    """Notes that conflict wait, all together, for one that settles it."""
    notes = turn.desk.notes
    place = await turn.shelf.put(
        Unfinished(turn=turn.id, request=None, notes=notes, maybe_a_note=False)
    )
    turn.update(retries=(*turn.desk.retries, place), disputed=place, notes=())
    turn.update(asked_about=tuple(note.id for note in notes))
    parts = turn.text("notice.conflict"), pages.notes_text(notes), plain(question)
    turn.post("notice", body="\n\n".join(filter(None, parts)))


async def take_back_notes(turn: Turn, place: str) -> Unfinished:
    left, desk = await turn.shelf.get(Unfinished, place), turn.desk
    turn.update(
        retries=tuple(other for other in desk.retries if other != place),
        disputed=None if desk.disputed == place else desk.disputed,
        notes=tuple(dict.fromkeys((*desk.notes, *left.notes))),
    )
    return left


async def unapplied_notes(turn: Turn, retries: tuple[str, ...]) -> list[Note]:
    notes: list[Note] = []
    for left in await together(turn.shelf.get(Unfinished, place) for place in retries):
        notes += left.notes
        if left.request and left.maybe_a_note:
            notes.append(note_from(left.request))
    return notes


async def retries_meant(turn: Turn) -> list[str]:
    """What the Retry that was clicked stands for or, for a typed one, the newest."""
    retries = [retry for retry in turn.desk.retries if retry != turn.desk.disputed]
    meant = turn.request.gate if turn.request.action else next(reversed(retries), None)
    if meant not in retries:
        return []
    turns = {retry: (await turn.shelf.get(Unfinished, retry)).turn for retry in retries}
    return [retry for retry in retries if turns[retry] == turns[meant]]


async def take_up(turn: Turn, retry: str) -> bool:
    """Brings back the notes. True if there is also a request, which is now the turn's own."""
    left = await take_back_notes(turn, retry)
    turn.decide(retry, Action.RETRY)
    if left.request:
        now = {"more_waiting": turn.request.more_waiting, "approvers": turn.request.approvers}
        turn.request, turn.intent = left.request.model_copy(update=now), None
    return left.request is not None


async def topics_failed(turn: Turn) -> bool:
    """Whether this Retry is for the failed topics of the research that is at the gate."""
    request, desk = turn.request, turn.desk
    if (request.action and request.gate != desk.gate) or not (await turn.research()).has_failures:
        return False
    turn.decide(desk.gate, Action.RETRY)
    return True


async def stop(turn: Turn) -> None:
    """A running turn has been halted by now. That leaves notes whose round has not begun."""
    desk = turn.desk
    await turn.services.ahead.drop(turn.thread)
    if desk.notes:
        turn.request_done = True
        await set_aside(turn, Halt(by=turn.request.author))
    elif desk.stopped_turn is None or desk.stopped_turn != desk.last_request:
        turn.tell("notice.nothing_running", privately=True)
