"""The sign-off, and the files that people ask for: a version, or the record."""

import asyncio
import hashlib
from dataclasses import replace

from pydantic import AliasChoices, Field

from agents import intents
from agents.contract import Action, File, Reply
from agents.editorial.export import Kind, export, file_name
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.record import record
from agents.editorial.model.edition import Edition
from agents.editorial.model.ledger import SignOff
from agents.editorial.model.publication import Order
from agents.editorial.model.value import Value
from agents.render.text import markdown, notes_list, paragraphs
from agents.runtime.meter import Usage
from agents.stages.approval import gates
from agents.stages.publishing import offers
from agents.stages.retry import unapplied_notes
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing


class _Effect(Value):
    file: File | None = None


class _Posted(Value):
    """The files in a turn's outcome, of any stored format."""

    effects: tuple[_Effect, ...] = Field(validation_alias=AliasChoices("effects", "sections"))


async def sign_off(turn: Turn) -> Change:
    draft, author = await turn.draft(), turn.request.author
    approval = {"approved_by": author.label, "approved_at": turn.request.sent_at}
    edition = (await showing.edition_of(turn, draft)).model_copy(update=approval)
    file = await _file(edition, "md")
    signoff = SignOff(
        version=draft.number,
        text_sha256=edition.digest,
        file_sha256=hashlib.sha256(file.content).hexdigest(),
        details=edition.details,
        images=draft.image_hashes,
        approver_id=author.id,
        approver=author.name,
        open_findings=(*draft.audit.findings, *draft.audit.unchecked),
        unapplied_notes=tuple(await unapplied_notes(turn, turn.state.parked)),
    )
    piece = replace(turn.piece, signed=draft.number, gate=None)
    piece = await ledger.entered(turn, piece, signoff=signoff)
    title = turn.text("title.signoff", version=draft.number)
    receipt = await _receipt(turn, signoff, edition)
    reply = turn.reply(
        "signoff", receipt, title=title, people=(author,), file=file, beside=_images(edition)
    )
    watch = turn.state.watch
    watch = watch.afresh() if watch and not piece.companion else watch
    turn = replace(turn, state=replace(turn.state, watch=watch, in_front=None))
    offered = offers.offer(turn, piece, reply, Order(version=draft.number), anywhere=True)
    return gates.used(turn, Action.APPROVE).then(offered)


async def send_file(turn: Turn, wanted: intents.Export) -> Change:
    if missing := showing.no_such_version(turn, wanted.version):
        return missing
    public = turn.piece.for_the_public if wanted.for_the_public is None else wanted.for_the_public
    piece = replace(
        turn.piece, citations=wanted.citations or turn.piece.citations, for_the_public=public
    )
    turn = turn.after(turn.change(piece=piece))
    kinds = dict.fromkeys((wanted.file, *wanted.more_files))
    return turn.change(*[await _file_reply(turn, kind, wanted.version) for kind in kinds])


async def _file_reply(turn: Turn, kind: intents.FileKind, version: int | None) -> Reply:
    if kind == "record":
        title, file, beside = turn.text("title.record"), await _record(turn), tuple[File, ...]()
    else:
        edition = await with_its_signoff(turn, version)
        title = turn.text("title.file", version=edition.number)
        as_signed = await _file_signed_before_details(turn, edition) if kind == "md" else None
        file = as_signed or await _file(edition, kind)
        beside = _images(edition) if kind == "md" else ()
    return turn.reply("answer", title=title, file=file, beside=beside)


async def with_its_signoff(turn: Turn, version: int | None) -> Edition:
    edition = await showing.edition_of(turn, await turn.draft(version))
    if not ((entry := await ledger.signoff_of(turn, edition.number)) and entry.signoff):
        return edition
    name = entry.signoff.approver or entry.signoff.approver_id
    return edition.model_copy(update={"approved_by": name, "approved_at": entry.at})


async def _file_signed_before_details(turn: Turn, edition: Edition) -> File | None:
    """The stored file of a sign-off that has no slug. No export gives its recorded hash now."""
    entry = await ledger.signoff_of(turn, edition.number)
    is_restyled = edition.for_the_public or edition.citations != "footnotes"
    if is_restyled or not (entry and entry.signoff) or entry.signoff.details.slug:
        return None
    async for outcome in turn.artifacts.each(_Posted, "outcome/"):
        for file in filter(None, (it.file for it in outcome.effects)):
            if hashlib.sha256(file.content).hexdigest() == entry.signoff.file_sha256:
                return file
    return None


async def _record(turn: Turn) -> File:
    drafts = [draft async for draft in turn.drafts()][::-1]
    brief = (await turn.research()).brief
    content = await asyncio.to_thread(
        record,
        brief.subject or brief.title,
        [(draft, await turn.passages_of(draft)) for draft in drafts],
        await ledger.entries(turn),
        [*await unapplied_notes(turn, turn.state.parked), *turn.piece.notes],
        await _usage(turn),
        turn.piece_name,
    )
    name = f"record-{turn.piece_name}" if turn.piece.companion else "record"
    return File(name=f"{name}-v{turn.piece.version}.json", content=content)


async def _file(edition: Edition, kind: Kind) -> File:
    content = await asyncio.to_thread(export, edition, kind)
    return File(name=file_name(edition, kind), content=content)


def _images(edition: Edition) -> tuple[File, ...]:
    return tuple(File(name=image.name, content=image.content) for image in edition.images)


async def _usage(turn: Turn) -> Usage:
    return await turn.services.meter.read(turn.artifacts.session_id)


async def _receipt(turn: Turn, signoff: SignOff, edition: Edition) -> str:
    attached = "companion.attached" if turn.piece.companion else "signoff.attached"
    usage, parts = await _usage(turn), [turn.text(attached)]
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
