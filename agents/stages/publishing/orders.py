"""An order to publish counts only from someone who may sign off, and only for a signed version."""

from agents import intents
from agents.contract import Action, Publish
from agents.editorial.model.publication import Order
from agents.editorial.model.value import fingerprint
from agents.render.publications import moment, summary
from agents.stages.approval import files, rights
from agents.stages.publishing import offers
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger


async def take(turn: Turn, wanted: intents.Publish) -> Change:
    if refusal := _not_theirs_to_order(turn):
        return refusal
    if wanted.gate:
        return await _clicked(turn, wanted)
    if wanted.unclear_time:
        return turn.tell("publish.unclear_time")
    piece, order, names = turn.piece, wanted.order, list(turn.services.destinations)
    version = order.version or piece.signed
    if not (entry := await ledger.signoff_of(turn, version)):
        key = "publish.not_signed" if version else "publish.nothing_signed"
        return turn.tell(key, version=version)
    if order.destination:
        names = [it for it in names if it.casefold() == order.destination.casefold()]
    if not names:
        return turn.tell("publish.no_such_place", names=", ".join(turn.services.destinations))
    name = names[0] if len(names) == 1 else None
    order = order.model_copy(update={"version": version, "destination": name})
    if late := _too_late(turn, order):
        return late
    is_sure = wanted.plainly and entry.at <= turn.request.sent_at and _names_its_piece(turn)
    if name and is_sure and version == piece.version:
        return await _send(turn, order)
    why = "confirm" if version == piece.version else "newer"
    reply = turn.reply("notice", turn.text(f"publish.{why}", newest=piece.version))
    return offers.ask(turn, reply, order)


async def _clicked(turn: Turn, wanted: intents.Publish) -> Change:
    offer = next((it for it in turn.piece.open_offers if it.gate == wanted.gate), None)
    name = offer and (wanted.order.destination or offer.names[0])
    if not offer or name not in offer.names or name not in turn.services.destinations:
        return turn.tell("publish.stale", privately=True)
    order = offer.order.model_copy(update={"destination": name})
    if late := _too_late(turn, order):
        return late
    sent = await _send(turn, order, overwrites=offer.action is Action.OVERWRITE)
    return turn.change(turn.close_gate(offer.gate, offer.action)).then(sent)


async def _send(turn: Turn, order: Order, *, overwrites: bool = False) -> Change:
    name, piece = order.destination, turn.piece
    assert name
    earlier = next((it for it in piece.published if it.destination == name), None)
    style = order.citations or (earlier and earlier.citations) or turn.services.destinations[name]
    edition = await files.with_its_signoff(turn, order.version)
    edition = edition.model_copy(update={"citations": style, "for_the_public": True})
    effect = Publish(
        destination=name,
        key=fingerprint(turn.artifacts.session_id, turn.piece_name),
        edition=edition,
        summary=summary(edition, (await turn.draft(order.version)).audit),
        goes_live=order.live,
        goes_live_at=order.at,
        earlier=earlier,
        overwrites=overwrites,
        piece=turn.piece_name,
        order=order,
    )
    return turn.change(effect, piece=offers.without_offers(piece, [name]))


def _not_theirs_to_order(turn: Turn) -> Change | None:
    if not turn.services.destinations:
        return turn.tell("cannot.export")
    barred = rights.unless_may_sign(
        turn, to_non_approver="publish.approvers", to_guest="publish.guest"
    )
    if not barred and (turn.request.commenter or not rights.in_person(turn)):
        return turn.tell("publish.yourself", privately=True)
    return barred


def _too_late(turn: Turn, order: Order) -> Change | None:
    """The refusal of a time that has passed, which a site would take to mean now."""
    if order.at and order.at <= turn.sent.sent_at:
        return turn.tell("publish.past", moment=moment(order.at, order.time_zone))
    return None


def _names_its_piece(turn: Turn) -> bool:
    return len(turn.state.pieces) == 1 or "the article" in turn.request.text.lower()
