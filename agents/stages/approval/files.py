"""The files that people ask for: a version in some format, or the record."""

import asyncio
import hashlib
from dataclasses import replace

from pydantic import AliasChoices, Field

from agents import intents
from agents.contract import File, Reply
from agents.editorial.export import Kind, export, file_name
from agents.editorial.export.record import record
from agents.editorial.model.edition import Edition
from agents.editorial.model.value import Value
from agents.runtime.meter import Usage
from agents.stages.retry import unapplied_notes
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing


class _Effect(Value):
    file: File | None = None


class _Posted(Value):
    """The files in a turn's outcome, of any stored format."""

    effects: tuple[_Effect, ...] = Field(validation_alias=AliasChoices("effects", "sections"))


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
        file = as_signed or await file_of(edition, kind)
        beside = images_of(edition) if kind == "md" else ()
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
        await usage_of(turn),
        turn.piece_name,
    )
    name = f"record-{turn.piece_name}" if turn.piece.companion else "record"
    return File(name=f"{name}-v{turn.piece.version}.json", content=content)


async def file_of(edition: Edition, kind: Kind) -> File:
    content = await asyncio.to_thread(export, edition, kind)
    return File(name=file_name(edition, kind), content=content)


def images_of(edition: Edition) -> tuple[File, ...]:
    return tuple(File(name=image.name, content=image.content) for image in edition.images)


async def usage_of(turn: Turn) -> Usage:
    return await turn.services.meter.read(turn.artifacts.session_id)
