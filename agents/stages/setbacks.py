"""A turn that fails or is stopped ends in a plain message, and can be taken up again."""

from agents.contract import Action, Gate, Halt, Request
from agents.editorial.research import Note
from agents.editorial.value import Value
from agents.errors import StepError
from agents.stages.router import note_from
from agents.stages.turn import Turn
from agents.together import together


class Unfinished(Value):
    """What a Retry button stands for. Its place on the shelf is the button's value."""

    turn: str
    request: Request | None
    """None if it had had its effect, and only the round on the notes was left."""
    notes: tuple[Note, ...]
    maybe_a_note: bool


async def set_aside(turn: Turn, cause: StepError | Halt) -> None:
    """Waiting notes go with the Retry, so that one which was stopped or refused blocks no other."""
    request = None if turn.request_done else turn.request
    unread = bool(turn.request.text) and turn.intent in (None, "revise", "source")
    place = await turn.shelf.put(
        Unfinished(
            turn=turn.id,
            request=request,
            notes=turn.desk.notes,
            maybe_a_note=unread and request is not None and turn.desk.brief is not None,
        )
    )
    turn.update(retries=(*turn.desk.retries, place), notes=())
    gate = Gate(id=place, question=turn.text("gate.retry"), actions=(Action.RETRY,))
    if isinstance(cause, StepError):
        body = turn.markdown(f"failure.{cause.reason}", **cause.details)
        turn.post("failure", body=body, gate=gate)
    elif cause.by:
        turn.update(stopped_turn=turn.id)
        turn.post("notice", title=turn.text("title.stopped"), people=[cause.by], gate=gate)
    else:
        turn.post("failure", body=turn.text("failure.crashed"), gate=gate)


async def unapplied_notes(turn: Turn, retries: tuple[str, ...]) -> list[Note]:
    notes: list[Note] = []
    for left in await together(turn.shelf.get(Unfinished, place) for place in retries):
        notes += left.notes
        if left.request and left.maybe_a_note:
            notes.append(note_from(left.request))
    return notes


def retry_meant(turn: Turn) -> str | None:
    """The Retry that was clicked or, for a typed one, the newest, if it has not been used."""
    retries = turn.desk.retries
    retry = turn.request.gate if turn.request.action else next(reversed(retries), None)
    return retry if retry in retries else None


async def take_up(turn: Turn, retry: str) -> bool:
    """Brings back the notes. True if there is also a request, which is now the turn's own."""
    left, desk = await turn.shelf.get(Unfinished, retry), turn.desk
    turn.decide(retry, Action.RETRY)
    turn.update(
        retries=tuple(other for other in desk.retries if other != retry),
        notes=(*left.notes, *desk.notes),
    )
    if left.request:
        turn.request = left.request.model_copy(update={"more_waiting": turn.request.more_waiting})
        turn.intent = None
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
    if desk.notes:
        turn.request_done = True
        await set_aside(turn, Halt(by=turn.request.author))
    elif desk.stopped_turn is None or desk.stopped_turn != desk.last_request:
        turn.tell("notice.nothing_running", privately=True)
