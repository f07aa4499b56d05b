"""The record of a piece as JSON: every version, note, finding, source and sign-off."""

import json
from collections.abc import Mapping, Sequence

from agents.editorial.document.display.markdown import cited
from agents.editorial.model.draft import Draft
from agents.editorial.model.edition import digest
from agents.editorial.model.evidence import Passage
from agents.editorial.model.ledger import LedgerEntry
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Value

RECORD_FORMAT = 1


def record(
    subject: str,
    versions: Sequence[tuple[Draft, Mapping[str, Passage]]],
    ledger: Sequence[LedgerEntry],
    unapplied: Sequence[Note],
    cost: Value,
    piece: str,
) -> bytes:
    """JSON. Versions and ledger entries are given oldest first."""
    content = {
        "record_format": RECORD_FORMAT,
        "subject": subject,
        "piece": piece,
        "signoffs": [
            {**entry.signoff.model_dump(mode="json"), "at": entry.at.isoformat()}
            for entry in ledger
            if entry.signoff
        ],
        "publications": [
            {
                **entry.published.publication.model_dump(mode="json", exclude={"mark"}),
                **entry.published.model_dump(exclude={"publication"}),
                "at": entry.at.isoformat(),
            }
            for entry in ledger
            if entry.published
        ],
        "notes": [
            {**ruling.model_dump(), "version": entry.version, "at": entry.at.isoformat()}
            for entry in ledger
            for ruling in entry.rulings
        ],
        "notes_not_yet_applied": [note.model_dump() for note in unapplied],
        "clashes": [
            {**clash.model_dump(), "version": entry.version}
            for entry in ledger
            for clash in entry.clashes
        ],
        "versions": [_version(draft, passages) for draft, passages in versions],
        "cost": cost.model_dump(mode="json", exclude={"tokens_today"}),
    }
    return json.dumps(content, ensure_ascii=False, indent=2).encode()


def _version(draft: Draft, passages: Mapping[str, Passage]) -> dict[str, object]:
    shown = {
        "number",
        "made_at",
        "uploaded_by",
        "based_on",
        "restores",
        "made_from",
        "text",
        "details",
        "audit",
        "review",
        "opinions",
    }
    used = (id_ for id_ in cited(draft.text) if id_ in passages)
    return {
        **draft.model_dump(mode="json", include=shown),
        "text_sha256": digest(draft.text),
        "images": draft.image_hashes,
        "passages": {id_: passages[id_].model_dump(mode="json") for id_ in used},
        "links": list(draft.links),
    }
