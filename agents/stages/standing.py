"""Where a thread stands, as App Home lists it: its phase, and if it is put away or stalled."""

from dataclasses import replace

from agents.contract import Standing
from agents.intents import FanOut, NewTopic
from agents.stages import retry
from agents.stages.turn import Change, Turn
from agents.state import MAIN, Phase, ThreadState

TITLE_CHARACTERS = 200


def put_away(turn: Turn) -> Change:
    """Takes the piece off App Home. Its gates stay open, so work can go on from where it was."""
    piece = turn.state.pieces[MAIN]
    if not (piece.brief or piece.draft or turn.state.parked):
        return turn.tell("notice.nothing_yet")
    away = replace(turn, state=replace(turn.state, put_away=True))
    return away.tell("notice.put_away", author=turn.request.author.label)


def after_work(turn: Turn, before: ThreadState) -> Turn:
    """The turn with `put_away` and `stalled` updated. Talk, questions and exports leave both."""
    state = turn.state
    offered, earlier = retry.open_buttons(state), retry.open_buttons(before)
    if state.pieces == before.pieces and offered == earlier:
        return turn
    away = state.put_away and not before.put_away
    return replace(turn, state=replace(state, put_away=away, stalled=bool(offered - earlier)))


def standing_of(turn: Turn) -> Standing:
    piece = turn.state.pieces[MAIN]
    # A first topic that failed is listed too, so that its Retry can be found.
    may_be_topic = isinstance(turn.request.intent, NewTopic | FanOut | None)
    asked = turn.request.text if may_be_topic else ""
    title = piece.title or (piece.brief.title if piece.brief else asked)
    waiting = (it for it in turn.state.pieces.values() if it.phase is Phase.DRAFTED)
    if (first := next(waiting, piece)).companion:
        piece, title = first, f"{first.companion.label} · {title}"
    return Standing(
        title=title[:TITLE_CHARACTERS],
        phase=piece.phase.value,
        version=piece.version,
        language=turn.language,
        stalled=turn.state.stalled,
        put_away=turn.state.put_away,
        watched=bool(turn.state.watch) and not piece.companion,
    )
