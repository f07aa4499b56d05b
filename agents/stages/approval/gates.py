"""The two questions that a piece stops at. Only the newest gate of a piece counts."""

from dataclasses import replace

from agents.contract import Action, Gate, Reply
from agents.editorial.model.research import Research
from agents.editorial.model.value import fingerprint
from agents.intents import Approve
from agents.stages.turn import Change, Turn, was_posted
from agents.state import Phase, Piece, ThreadState

CLOSED_GATES_KEPT = 20


async def ask(turn: Turn, piece: Piece, reply: Reply) -> Change:
    """The change that makes `piece` the turn's piece, and posts the reply with its new gate."""
    if piece.draft and turn.state.waiting_for_search and not piece.companion:
        name, actions, question = "search", [Action.SEARCH, Action.REVISE], turn.text("gate.search")
    elif piece.draft:
        name, actions = f"v{piece.version}", [Action.APPROVE, Action.REVISE]
        question = turn.text("gate.draft", version=piece.version)
    else:
        research = await turn.artifacts.get(Research, piece.research)
        name, (question, actions) = "research", _about_research(turn, research)
    # The id names the content too, since a store that was restored from a backup repeats its turns.
    mark = fingerprint(str(piece.draft or piece.research), turn.sent.id, str(len(turn.effects)))
    gate = Gate(id=f"{turn.piece_name}/{name}-{mark}", question=question, actions=tuple(actions))
    asked = turn.change(reply.model_copy(update={"gate": gate}), piece=replace(piece, gate=gate.id))
    order = _order_with(turn.state, gate.id)
    return replace(asked, state=replace(asked.state, gate_order=order, in_front=None))


def in_front(change: Change, shown: str) -> Change:
    """The change, after which a message that names no piece is about this piece or offer."""
    return replace(change, state=replace(change.state, in_front=shown))


def is_yes_to(turn: Turn, approval: Approve, offer: str) -> bool:
    """Whether the approval was typed under this offer, and so must sign nothing off."""
    is_bare = bool(turn.request.text) and approval.version is None
    return is_bare and turn.state.in_front == offer


async def offered_searches(turn: Turn) -> Research | None:
    """The research, if the piece's gate offers to send its waiting queries."""
    asks = turn.piece.phase is Phase.RESEARCHED or turn.state.waiting_for_search
    research = await turn.research() if asks and not turn.piece.companion else None
    return research if research and research.unsent else None


def is_under(gate: str | None, version: int) -> bool:
    """Whether the gate is one of those that were posted under this version."""
    return f"/v{version}-" in (gate or "")


def is_buried(turn: Turn) -> bool:
    """Whether the piece's gate is open, and another piece's has been asked since."""
    return turn.piece.gate in turn.state.gate_order[:-1]


def used(turn: Turn, action: Action) -> Change:
    """The change that says who used the piece's gate, if it has one."""
    gate = turn.piece.gate
    return turn.change(turn.close_gate(gate, action)) if gate else turn.change()


async def was_shown(turn: Turn) -> bool:
    """Whether people will have seen the piece's gate before this turn's next reply."""
    return turn.asked_here or await was_posted(turn.piece.gate, turn.controls)


def _order_with(state: ThreadState, gate: str) -> tuple[str, ...]:
    if len(state.pieces) == 1:
        return ()
    open_ = [piece.gate for piece in state.pieces.values() if piece.gate]
    order = list(dict.fromkeys((*state.gate_order, *open_, gate)))
    return tuple(it for it in order if it in open_ or it in order[-CLOSED_GATES_KEPT:])


def _about_research(turn: Turn, research: Research) -> tuple[str, list[Action]]:
    is_fan_out = research.summary is not None
    actions = [Action.APPROVE, Action.REVISE] if research.can_be_written else [Action.REVISE]
    if research.unsent:
        actions.append(Action.SEARCH)
    # A fan-out's failed tasks have a Retry of their own, which also redoes its answer.
    if research.has_failures and not is_fan_out:
        actions.append(Action.RETRY)
    if research.can_be_written:
        asked = "results" if is_fan_out else "research"
    else:
        asked = "search" if research.unsent else "nothing_found"
    return turn.text(f"gate.{asked}"), actions
