"""Which of a thread's pieces a message is about, and which of its gates the author had seen."""

import re

from agents.contract import Request
from agents.llm.jobs.router.route import ARTICLE, Routing
from agents.stages.turn import Change, Turn
from agents.state import MAIN, ThreadState


def addressed(state: ThreadState, request: Request, routing: Routing) -> Request:
    """The request with `piece` set, and `seen_gate` the last of that piece's that they saw."""
    name = _named(state, request, routing)
    if name is None and len(state.pieces) == 1:
        return request
    at_hand = state.piece_for(request)
    is_in_front = state.in_front in (*state.pieces, *state.open_gates)
    name = name or (state.piece_at(state.in_front) if is_in_front else at_hand)
    seen = request.seen_gate if name == at_hand else _gate_seen(state, name, request.seen_gate)
    return request.model_copy(update={"piece": name, "seen_gate": seen})


def no_such_piece(turn: Turn) -> Change | None:
    """The answer to a request about a piece that the thread lacks. It must reach no other."""
    name = turn.request.piece
    if not name or name in turn.state.pieces or not turn.about_one_piece:
        return None
    labels = ", ".join(turn.on(each).label for each in turn.state.pieces)
    told = turn.tell("companion.which", privately=True, pieces=labels)
    return turn.change(*(it.model_copy(update={"piece": MAIN}) for it in told.effects))


def _named(state: ThreadState, request: Request, routing: Routing) -> str | None:
    """The piece that the message, or the name of its upload, points to."""
    if routing.intent == "edit":
        for file in (it.name for it in request.uploads if re.search(r"-v\d+\b", it.name)):
            return next((name for name in state.pieces if f"--{name}-v" in file), MAIN)
    if routing.intent == "search":
        return MAIN
    if not (said := (routing.piece or "").strip().casefold()):
        asking = [name for name, piece in state.pieces.items() if piece.unsettled]
        asking += (each.piece for each in state.parked if each.disputed and not each.for_search)
        # A note that names no piece answers the desk's open question, if there is one.
        return next(iter(asking), None) if routing.intent == "revise" else None
    if said == ARTICLE:
        return MAIN
    if len(state.pieces) == 1 and not state.parked and routing.intent != "approve":
        return None  # "The summary" is then a part of the article.
    of_kind = [n for n, it in state.pieces.items() if it.companion and it.companion.kind == said]
    if said not in state.pieces and len(of_kind) == 1:
        return of_kind[0]
    return state.piece_for(request) if state.piece_for(request) in of_kind else said


def _gate_seen(state: ThreadState, name: str, newest_seen: str | None) -> str | None:
    """The piece's last gate up to the newest one that the author had before them.

    Gates are posted in the order that they are asked, so one asked earlier was above it.
    """
    order = state.gate_order
    above = order[: order.index(newest_seen)] if newest_seen in order else ()
    return next((gate for gate in reversed(above) if state.piece_at(gate) == name), None)
