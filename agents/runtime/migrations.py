"""Reads what format 1 stored as today's values. Its drafts, research and ledger need no change."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from agents.contract import Action, CloseGate, ListPiece, Outcome, Person, Reply, Request, Standing
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Value
from agents.intents import FanOut, Revise
from agents.state import MAIN, STORED_FORMAT, Parked, ParkedRequests, note_in

if TYPE_CHECKING:  # A process that only receives reads lanes, and does without ADK.
    from agents.runtime.artifacts import ThreadArtifacts

Fields = dict[str, Any]


class _Unfinished(Value):
    turn: str
    request: Fields | None
    notes: tuple[Note, ...]
    maybe_a_note: bool


class _Outcome(Value):
    decisions: tuple[CloseGate, ...]
    sections: tuple[Reply, ...]
    standing: Standing | None


def request_from_format_1(old: Fields) -> Request:
    request = Request.model_validate(old)
    match old["action"]:
        case None:
            return request.model_copy(update={"seen_gate": old["gate"]})
        case "fanout":
            return request.meaning(FanOut(subject=request.text))
        case button:
            return request.meaning(Action(button).intent(old["gate"]))


async def state_from_format_1(old: Fields, artifacts: "ThreadArtifacts") -> Fields:
    """The fields of a `ThreadState`. Those that kept their names are passed on as they are."""
    version, approved = old["version"], old["phase"] == "approved"
    piece = old | {
        "language": None,
        "signed": version if approved else 0,
        # Format 1 could lose any number of versions. The next turn finds out about the newest.
        "shown": version if approved else 0,
        "waiting": [{"request": _as_request(Note(**note))} for note in old["notes"]],
    }
    parked = await _parked(old, artifacts)
    stopping = parked and old["stopped_turn"] and old["stopped_turn"] == old["last_request"]
    outcome = old["last_outcome"] and _outcome(await artifacts.get(_Outcome, old["last_outcome"]))
    return old | {
        "stored_format": STORED_FORMAT,
        "pieces": {MAIN: piece},
        "parked": parked,
        "stopping": parked[-1].gate if stopping else None,
        "last_outcome": outcome and await artifacts.put(outcome),
    }


async def _parked(old: Fields, artifacts: "ThreadArtifacts") -> list[Parked]:
    """The parked work, by gate. All that one turn set aside shared the first one's button."""
    gates: dict[str, str] = {}
    behind: defaultdict[str, ParkedRequests] = defaultdict(ParkedRequests)
    for name in old["retries"]:
        left = await artifacts.get(_Unfinished, name)
        gate = name if name == old["disputed"] else gates.setdefault(left.turn, name)
        own = [request_from_format_1(left.request)] if left.request else []
        behind[gate] += ParkedRequests(
            requests=(*map(_as_request, left.notes), *own),
            notes=(*left.notes, *map(note_in, own if left.maybe_a_note else ())),
        )
    return [
        Parked(
            gate=gate,
            requests=await artifacts.put(some),
            disputed=gate == old["disputed"],
            warned=gate in old["retries_mentioned"],
        )
        for gate, some in behind.items()
    ]


def _as_request(note: Note) -> Request:
    """The request for a stored note, which has its author's name but no id."""
    author = Person(id="", name=note.author)
    return Request(id=note.id, author=author, text=note.text, intent=Revise())


def _outcome(old: _Outcome) -> Outcome:
    listed = [ListPiece(standing=old.standing)] if old.standing else []
    return Outcome(effects=(*old.decisions, *listed, *old.sections))
