"""Puts a finished turn's effects in order, so that only the gates that are open have buttons."""

from agents.contract import CloseGate, ListPiece, Outcome, Reply
from agents.intents import Chatter
from agents.stages.standing import standing_of
from agents.stages.turn import Turn
from agents.state import ThreadState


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
    return Outcome(effects=(*closed, ListPiece(standing=standing_of(turn)), *others))


def _numbered(reply: Reply, id_: str, open_gates: list[str]) -> Reply:
    gate = reply.gate if reply.gate and reply.gate.id in open_gates else None
    return reply.model_copy(update={"id": id_, "gate": gate})
