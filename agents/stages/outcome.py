"""Puts a finished turn's effects in order, so that only the gates that are open have buttons."""

from agents.contract import CloseGate, ListPiece, Outcome, Reply, Standing
from agents.intents import Chatter, FanOut, NewTopic
from agents.stages.turn import Turn
from agents.state import MAIN, Phase, ThreadState

TITLE_CHARACTERS = 200


def outcome_of(turn: Turn, before: ThreadState) -> Outcome:
    if isinstance(turn.request.intent, Chatter) and not turn.effects:
        return Outcome()
    still_open = turn.state.open_gates
    used = {each.gate: each for each in turn.effects if isinstance(each, CloseGate)}
    closed = (
        used.get(gate, CloseGate(gate=gate, language=turn.language))
        for gate in before.open_gates
        if gate not in still_open
    )
    others = (
        _numbered(effect, f"{turn.sent.id}-{number}", still_open)
        if isinstance(effect, Reply)
        else effect
        for number, effect in enumerate(it for it in turn.effects if not isinstance(it, CloseGate))
    )
    return Outcome(effects=(*closed, ListPiece(standing=_standing(turn)), *others))


def _numbered(reply: Reply, id_: str, open_gates: list[str]) -> Reply:
    gate = reply.gate if reply.gate and reply.gate.id in open_gates else None
    return reply.model_copy(update={"id": id_, "gate": gate})


def _standing(turn: Turn) -> Standing:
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
    )
