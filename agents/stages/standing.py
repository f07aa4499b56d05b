"""Whether a thread's piece is put away, and whether its latest work was cut short."""

from dataclasses import replace

from agents.stages import retry
from agents.stages.turn import Change, Turn
from agents.state import MAIN, ThreadState


def put_away(turn: Turn) -> Change:
    """Gates stay open, so the work can go on from where it was."""
    piece = turn.state.pieces[MAIN]
    if not (piece.brief or piece.draft or turn.state.parked):
        return turn.tell("notice.nothing_yet")
    away = replace(turn, state=replace(turn.state, put_away=True))
    return away.tell("notice.put_away", author=turn.request.author.label)


def after_work(turn: Turn, before: ThreadState) -> Turn:
    """Work brings back a piece that was put away. Talk, questions and exports do not."""
    state = turn.state
    offered, earlier = retry.open_buttons(state), retry.open_buttons(before)
    if state.pieces == before.pieces and offered == earlier:
        return turn
    away = state.put_away and not before.put_away
    return replace(turn, state=replace(state, put_away=away, stalled=bool(offered - earlier)))
