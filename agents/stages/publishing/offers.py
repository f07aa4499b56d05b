"""The buttons that publish. Each stands for one order, which the thread's state holds."""

from collections.abc import Iterable
from dataclasses import replace

from agents.contract import Action, Gate, Reply
from agents.editorial.model.publication import Order
from agents.editorial.model.value import fingerprint
from agents.intents import Approve
from agents.render.publications import question
from agents.stages.approval import gates
from agents.stages.turn import Change, Turn
from agents.state import Piece, PublishOffer


def offer(
    turn: Turn,
    piece: Piece,
    reply: Reply,
    order: Order,
    action: Action = Action.PUBLISH,
    *,
    anywhere: bool = False,
) -> Change:
    """Posts the reply with a button for the order's destination, or for each that lacks it.

    With `anywhere`, those that have the version are offered too.
    """
    choices = tuple(turn.services.destinations) if anywhere else _lacking(turn, piece, order)
    names = (order.destination,) if order.destination else choices
    if not names:
        return turn.change(reply, piece=piece)
    mark = fingerprint(order.model_dump_json(), turn.sent.id, str(len(turn.effects)))
    gate = Gate(
        id=f"{turn.piece_name}/publish-{mark}",
        question=question(turn.language, order, names, piece.published, action),
        actions=(action,),
        choices=names if len(names) > 1 else (),
    )
    made = PublishOffer(gate.id, order, names, action, piece.version)
    piece = without_offers(piece, names)
    piece = replace(piece, offers=(*piece.offers, made))
    return turn.change(reply.model_copy(update={"gate": gate}), piece=piece)


def ask(turn: Turn, reply: Reply, order: Order, action: Action = Action.PUBLISH) -> Change:
    """Posts an offer as the question in front, so that a "yes" under it signs nothing off."""
    asked = offer(turn, turn.piece, reply, order, action, anywhere=True)
    return gates.in_front(asked, asked.state.pieces[turn.piece_name].offers[-1].gate)


def is_yes_to_one(turn: Turn, approval: Approve) -> bool:
    return any(gates.is_yes_to(turn, approval, it.gate) for it in turn.piece.open_offers)


def without_offers(piece: Piece, destinations: Iterable[str]) -> Piece:
    names = set(destinations)
    return replace(piece, offers=tuple(it for it in piece.open_offers if not names & set(it.names)))


def to_retry(turn: Turn, gate: str | None) -> PublishOffer | None:
    """The refused publication behind the Retry that was clicked or, if it was typed, the last."""
    offers = (it for piece in turn.state.pieces.values() for it in reversed(piece.open_offers))
    return next(
        (it for it in offers if it.action is Action.RETRY and gate in (None, it.gate)), None
    )


def _lacking(turn: Turn, piece: Piece, order: Order) -> tuple[str, ...]:
    """The destinations that have neither the version nor a button for it."""
    served = {it.destination for it in piece.published if it.version == order.version}
    served.update(*(it.names for it in piece.open_offers))
    return tuple(name for name in turn.services.destinations if name not in served)
