"""Going straight to the draft: the research gate is passed unread, in the asker's name."""

from dataclasses import replace

from agents.contract import Request
from agents.intents import StraightToDraft
from agents.stages.approval import rights
from agents.stages.turn import Change, Turn
from agents.state import Phase, Piece


def noted(piece: Piece, request: Request) -> Piece:
    """The piece with the request kept until there is research to pass."""
    bare = Request(
        id=request.id,
        author=request.author,
        by_timer=request.by_timer,
        by_guest=request.by_guest,
        in_shared_channel=request.in_shared_channel,
        intent=StraightToDraft(),
    )
    return replace(piece, straight=bare)


def taken_up(turn: Turn, researched: Change) -> Change:
    """The change that presents research, followed by any request that waited for it."""
    turn = turn.after(researched)
    if not (request := turn.piece.straight):
        return researched
    request = request.model_copy(update={"sent_at": turn.sent.sent_at})
    return researched.then(turn.change(piece=replace(turn.piece, straight=None))).followed_by(
        request
    )


async def not_now(turn: Turn) -> Change | None:
    """The answer if the gate cannot be passed at once, or None if it can."""
    piece = turn.piece
    if rights.by_timer(turn):
        return turn.tell("notice.approve_yourself", privately=True)
    if piece.draft:
        return turn.tell("notice.no_gate_to_pass", privately=True, version=piece.version)
    if not piece.brief and not turn.state.parked:
        return turn.tell("notice.nothing_yet")
    if piece.phase is Phase.NEW or piece.waiting or not (await turn.research()).can_be_written:
        waits = turn.with_piece(noted(piece, turn.request))
        return waits.tell("notice.straight_later", privately=True)
    return None
