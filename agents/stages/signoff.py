"""The sign-off, and what leaves the desk: files, and the record."""

import asyncio
import hashlib

from agents.contract import File
from agents.editorial.document.markdown import plain
from agents.editorial.export import Kind, export, file_name
from agents.editorial.model.draft import Draft
from agents.editorial.model.edition import Edition
from agents.editorial.model.record import LedgerEntry, SignOff, record
from agents.stages import pages
from agents.stages.setbacks import unapplied_notes
from agents.stages.turn import Turn
from agents.state import Phase


async def sign_off(turn: Turn) -> None:
    draft, author = await turn.draft(), turn.request.author
    approval = {"approved_by": author.name or author.id, "approved_at": turn.request.sent_at}
    piece = (await turn.piece(draft)).model_copy(update=approval)
    file = await _file(piece, "md")
    signoff = SignOff(
        version=draft.number,
        text_sha256=piece.digest,
        file_sha256=hashlib.sha256(file.content).hexdigest(),
        approver_id=author.id,
        approver=author.name,
        open_findings=(*draft.audit.findings, *draft.audit.unchecked),
        unapplied_notes=tuple(await unapplied_notes(turn, turn.desk.retries)),
    )
    body = await _receipt(turn, signoff)
    turn.update(ledger=await turn.entry(draft.number, signoff=signoff))
    turn.update(phase=Phase.APPROVED, gate=None)
    title = turn.text("title.signoff", version=draft.number)
    turn.post("signoff", title=title, people=[author], body=body, file=file)


async def send_file(turn: Turn, draft: Draft, kind: Kind) -> None:
    piece = await turn.piece(draft)
    for entry in await _ledger(turn):
        if entry.signoff and entry.signoff.version == draft.number:
            name = entry.signoff.approver or entry.signoff.approver_id
            piece = piece.model_copy(update={"approved_by": name, "approved_at": entry.at})
    title = turn.text("title.file", version=draft.number)
    turn.post("answer", title=title, file=await _file(piece, kind))


async def send_record(turn: Turn) -> None:
    drafts = [draft async for draft in turn.drafts()][::-1]
    behind = {draft.research: draft for draft in drafts}
    passages = {place: (await turn.research(draft)).passages for place, draft in behind.items()}
    content = await asyncio.to_thread(
        record,
        (await turn.research()).brief.subject,
        [(draft, passages[draft.research]) for draft in drafts],
        await _ledger(turn),
        [*await unapplied_notes(turn, turn.desk.retries), *turn.desk.notes],
        await turn.usage(),
    )
    file = File(name=f"record-v{turn.desk.version}.json", content=content)
    turn.post("answer", title=turn.text("title.record"), file=file)


async def _file(piece: Edition, kind: Kind) -> File:
    return File(name=file_name(piece, kind), content=await asyncio.to_thread(export, piece, kind))


async def _ledger(turn: Turn) -> list[LedgerEntry]:
    entries, place = [], turn.desk.ledger
    while place:
        entries.append(await turn.shelf.get(LedgerEntry, place))
        place = entries[-1].previous
    return entries[::-1]


async def _receipt(turn: Turn, signoff: SignOff) -> str:
    usage, parts = await turn.usage(), [turn.text("signoff.attached")]
    if signoff.open_findings:
        parts.append(turn.text("signoff.open", count=len(signoff.open_findings)))
    if signoff.unapplied_notes:
        parts += [turn.text("signoff.unapplied"), pages.notes_text(signoff.unapplied_notes)]
    cost = turn.text(
        "signoff.cost",
        tokens=usage.tokens,
        searches=usage.searches,
        seconds=round(turn.desk.seconds),
        models=plain(", ".join(usage.models)),
        digest=signoff.text_sha256[:12],
    )
    return "\n\n".join([*parts, cost])
