"""The sign-off: it is entered in the ledger, and answered with the file and a receipt."""

import asyncio
import hashlib
from dataclasses import replace

from agents.contract import Action
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.model.edition import Edition
from agents.editorial.model.ledger import SignOff
from agents.editorial.model.publication import Order
from agents.render.text import markdown, notes_list, paragraphs
from agents.stages.approval import gates
from agents.stages.approval.files import file_of, images_of, usage_of
from agents.stages.publishing import offers
from agents.stages.retry import unapplied_notes
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing


async def sign_off(turn: Turn) -> Change:
    draft, author = await turn.draft(), turn.request.author
    approval = {"approved_by": author.label, "approved_at": turn.request.sent_at}
    edition = (await showing.edition_of(turn, draft)).model_copy(update=approval)
    file = await file_of(edition, "md")
    signoff = SignOff(
        version=draft.number,
        text_sha256=edition.digest,
        file_sha256=hashlib.sha256(file.content).hexdigest(),
        details=edition.details,
        images=draft.image_hashes,
        approver_id=author.id,
        approver=author.name,
        open_findings=draft.audit.open_findings,
        unapplied_notes=tuple(await unapplied_notes(turn, turn.state.parked)),
    )
    piece = replace(turn.piece, signed=draft.number, gate=None)
    piece = await ledger.entered(turn, piece, signoff=signoff)
    title = turn.text("title.signoff", version=draft.number)
    receipt = await _receipt(turn, signoff, edition)
    reply = turn.reply(
        "signoff", receipt, title=title, people=(author,), file=file, beside=images_of(edition)
    )
    watch = turn.state.watch
    watch = watch.afresh() if watch and not piece.companion else watch
    turn = replace(turn, state=replace(turn.state, watch=watch, in_front=None))
    offered = offers.offer(turn, piece, reply, Order(version=draft.number), anywhere=True)
    return gates.used(turn, Action.APPROVE).then(offered)


async def _receipt(turn: Turn, signoff: SignOff, edition: Edition) -> str:
    attached = "companion.attached" if turn.piece.companion else "signoff.attached"
    usage, parts = await usage_of(turn), [turn.text(attached)]
    prepared = await asyncio.to_thread(PreparedEdition, edition)
    if named := {it.identity for it in prepared.numbered.values()} & prepared.withheld.keys():
        parts.append(turn.text("signoff.private", count=len(named)))
    if signoff.open_findings:
        parts.append(turn.text("signoff.open", count=len(signoff.open_findings)))
    if signoff.unapplied_notes:
        parts += [turn.text("signoff.unapplied"), notes_list(signoff.unapplied_notes)]
    cost = markdown(
        turn.language,
        "signoff.cost",
        tokens=usage.tokens,
        searches=usage.searches,
        seconds=round(turn.state.seconds),
        models=", ".join(usage.models),
        digest=signoff.text_sha256[:12],
    )
    return paragraphs(*parts, cost)
