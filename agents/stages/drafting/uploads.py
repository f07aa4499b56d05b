"""An editor's file becomes the next version."""

import asyncio

from agents import intents
from agents.editorial.model.edition import Edition
from agents.editorial.model.notes import Note, statements
from agents.editorial.model.value import fingerprint
from agents.render.text import unreadable_notice
from agents.runtime.nodes import stage
from agents.sources.files.drafts import is_draft
from agents.sources.files.reading import UnreadableError
from agents.sources.files.uploads import read_edit
from agents.stages.drafting import showing
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.versions import add_version, begin_progress, reviewed
from agents.stages.turn import Change, Turn


async def take_upload(turn: Turn, upload: intents.UploadEdit) -> Change:
    """An editor's file is the next version as it is. Their message may be a note on it."""
    change = await _version_from_file(turn)
    if not upload.also_a_note:
        return change
    sources = tuple(file for file in turn.request.attachments if file.source_only)
    note = turn.request.model_copy(update={"attachments": sources})
    return change.followed_by(note.meaning(intents.Revise()))


@stage
async def _version_from_file(turn: Turn) -> Change:
    files = [file for file in turn.request.uploads if is_draft(file.name)]
    if len(files) != 1:
        return turn.tell("notice.one_upload")

    before = base = await turn.draft()

    async def edition_of(number: int | None) -> Edition:
        nonlocal base
        base = await turn.draft(number if showing.has_version(turn, number) else None)
        return await showing.edition_of(turn, base)

    try:
        text = await read_edit(files[0].name, await turn.download(files[0]), edition_of)
    except UnreadableError as error:
        return turn.change(unreadable_notice(turn.language, {files[0].name: error.cause}))
    if text == before.text:
        return turn.tell("notice.same_upload", version=before.number)
    begin_progress(turn)
    written = await asyncio.to_thread(lambda: set(statements(text)) - set(statements(base.text)))
    own_words = (*base.own_words, *sorted(written))
    author = turn.request.author.label
    stated = tuple(
        Note(id=fingerprint(words, length=7), author=author, text=words)
        for words in sorted(written)
    )
    proposal = Proposal(
        text, await turn.research(), before, own_words, by_people=True, stated=stated
    )
    facts = {"uploaded_by": author, "based_on": base.number}
    return await add_version(turn, (await reviewed(turn, proposal)).model_copy(update=facts), ())
