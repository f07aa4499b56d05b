"""The two questions that a piece stops at. Only the newest gate of a piece counts."""

from agents.contract import Action, CloseGate, Gate
from agents.editorial.model.research import Research
from agents.editorial.model.value import fingerprint
from agents.stages.turn import Turn
from agents.state import Piece


def research_gate(turn: Turn, research: Research) -> Gate:
    is_fan_out = research.summary is not None
    actions = [Action.APPROVE, Action.REVISE] if research.has_facts else [Action.REVISE]
    # A fan-out's failed tasks have a Retry of their own, which also redoes its answer.
    if research.has_failures and not is_fan_out:
        actions.append(Action.RETRY)
    asked = "nothing_found" if not research.has_facts else "results" if is_fan_out else "research"
    gate = _gate_id(turn, "research", research.model_dump_json())
    return Gate(id=gate, question=turn.text(f"gate.{asked}"), actions=tuple(actions))


def draft_gate(turn: Turn, piece: Piece) -> Gate:
    return Gate(
        id=_gate_id(turn, f"v{piece.version}", str(piece.draft)),
        question=turn.text("gate.draft", version=piece.version),
        actions=(Action.APPROVE, Action.REVISE),
    )


def used(turn: Turn, action: Action) -> list[CloseGate]:
    """The effect that says who used the piece's gate, if it has one."""
    if gate := turn.piece.gate:
        author, language = turn.request.author, turn.language
        return [CloseGate(gate=gate, action=action, person=author, language=language)]
    return []


def _gate_id(turn: Turn, name: str, content: str) -> str:
    """Names the content too, since a store that was restored from a backup repeats its turns."""
    return f"{turn.piece_name}/{name}-{fingerprint(content, turn.sent.id, str(len(turn.effects)))}"
