"""A piece's ledger: what became of each note, each sign-off and each publication."""

from collections.abc import Sequence
from dataclasses import replace

from agents.editorial.model.ledger import LedgerEntry, Published, SignOff
from agents.editorial.model.merge import Clash
from agents.editorial.model.notes import Ruling
from agents.stages.turn import Turn
from agents.state import Piece, note_in


async def entered(
    turn: Turn,
    piece: Piece,
    rulings: Sequence[Ruling] = (),
    signoff: SignOff | None = None,
    clashes: Sequence[Clash] = (),
    published: Published | None = None,
) -> Piece:
    """The piece with one more entry. A note stops waiting only when an entry rules on it."""
    entry = LedgerEntry(
        previous=piece.ledger,
        at=turn.request.sent_at,
        version=piece.version,
        rulings=tuple(rulings),
        signoff=signoff,
        clashes=tuple(clashes),
        published=published,
    )
    ruled = {ruling.note.id for ruling in rulings}
    waiting = tuple(each for each in piece.waiting if each.request.id not in ruled)
    return replace(piece, ledger=await turn.artifacts.put(entry), waiting=waiting)


def as_applied(turn: Turn) -> Ruling:
    """The ruling that the request in hand has been carried out."""
    return Ruling(note=note_in(turn.request), applied=True)


async def signoff_of(turn: Turn, version: int) -> LedgerEntry | None:
    found = await entries(turn)
    return next((it for it in found if it.signoff and it.signoff.version == version), None)


async def entries(turn: Turn) -> list[LedgerEntry]:
    """The whole ledger, oldest first."""
    found, ref = [], turn.piece.ledger
    while ref:
        found.append(await turn.artifacts.get(LedgerEntry, ref))
        ref = found[-1].previous
    return found[::-1]
