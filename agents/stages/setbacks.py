"""A turn that fails or is stopped ends in a plain message, and can be taken up again."""

from agents.contract import Action, Gate, Halt, Request
from agents.errors import StepError
from agents.stages.turn import Turn

RETRIES_KEPT = 20


async def set_aside(turn: Turn, cause: StepError | Halt) -> None:
    place = "" if turn.request_done else await turn.shelf.put(turn.request)
    retry = f"{place}@{turn.id}"
    turn.update(retries=(*turn.desk.retries, retry)[-RETRIES_KEPT:], paused=True)
    gate = Gate(id=retry, question=turn.text("gate.retry"), actions=(Action.RETRY,))
    if isinstance(cause, StepError):
        turn.post("failure", body=turn.text(f"failure.{cause.reason}", **cause.details), gate=gate)
    elif cause.by:
        turn.post("notice", title=turn.text("title.stopped"), person=cause.by, gate=gate)
    else:
        turn.post("failure", body=turn.text("failure.crashed"), gate=gate)


def claim_retry(turn: Turn) -> str | None:
    """The Retry that was clicked or, for a typed one, the newest, if it has not been used."""
    retries = turn.desk.retries
    retry = turn.request.gate if turn.request.action else next(reversed(retries), None)
    if retry not in retries:
        return None
    turn.decide(retry, Action.RETRY)
    turn.update(retries=tuple(other for other in retries if other != retry), paused=False)
    return retry


async def take_up(turn: Turn, retry: str) -> bool:
    """Makes an unfinished request the turn's own. Otherwise only waiting notes are left to do."""
    if place := retry.partition("@")[0]:
        unfinished = await turn.shelf.get(Request, place)
        turn.request = unfinished.model_copy(update={"more_waiting": turn.request.more_waiting})
    elif not turn.desk.notes:
        turn.tell("notice.nothing_to_retry", privately=True)
    return bool(place)


async def topics_failed(turn: Turn) -> bool:
    """Whether this Retry is for the failed topics of the research that is at the gate."""
    request, desk = turn.request, turn.desk
    if (request.action and request.gate != desk.gate) or not (await turn.research()).has_failures:
        return False
    turn.decide(desk.gate, Action.RETRY)
    return True


async def stop(turn: Turn) -> None:
    """A running turn has been halted by now. That leaves notes whose round has not begun."""
    if turn.desk.paused:
        return
    if turn.desk.notes:
        turn.request_done = True
        await set_aside(turn, Halt(by=turn.request.author))
    else:
        turn.tell("notice.nothing_running", privately=True)
