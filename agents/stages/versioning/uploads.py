"""An editor's file becomes the next version.

The version that it edits is read from its front matter or properties, or else from a `-v3` in its
name, or else is the newest. Of an export's front matter, only the slug, description, tags and
author are taken. A new sentence cites all that the piece cites from its source. A person's later
upload overrules their earlier one.
"""

from dataclasses import replace

from agents import intents
from agents.editorial.model.edition import Edition
from agents.editorial.model.merge import Wording
from agents.render.text import unreadable_notice
from agents.runtime.nodes import stage
from agents.sources.files.drafts import is_draft
from agents.sources.files.readers import UnreadableError
from agents.sources.files.uploads import edited_details, read_edit
from agents.stages.intake import new_sources
from agents.stages.turn import Change, Turn
from agents.stages.versioning import clashes, showing
from agents.stages.versioning.comments import comment_notes
from agents.stages.versioning.details import with_chosen
from agents.stages.versioning.versions import add_version, with_images, written_by_people


async def take_upload(turn: Turn, upload: intents.UploadEdit) -> Change:
    """An editor's changes make the next version. The file's comments are notes on it, and so
    may their message be."""
    images = await new_sources.take_sources(turn, only_images=True)
    change = await _version_from_file(turn.after(images))
    change = images.then(change)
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
        content = await turn.download(files[0])
        text = await read_edit(files[0].name, content, edition_of)
        details = await edited_details(files[0].name, content, await edition_of(base.number))
        comments = await comment_notes(turn, files[0])
    except UnreadableError as error:
        return turn.change(unreadable_notice(turn.language, {files[0].name: error.cause}))
    merged = await clashes.merge(turn, base, text)
    author, draft = turn.request.author.label, before
    if merged.text != before.text and merged.text.strip():
        edit = base.text, Wording(by=author, text=text)
        draft = await written_by_people(turn, merged.text, [edit])
    draft = with_images(turn, with_chosen(draft, details))
    if not draft.reads_as(before):
        facts = {"uploaded_by": author, "based_on": base.number, "merged": merged.text != text}
        draft = draft.model_copy(update={**facts, "restores": None, "reasons": ()})
        change = await add_version(turn, draft, ())
    elif comments or merged.clashes:
        change = turn.change()
    elif text == before.text:
        change = turn.tell("notice.same_upload", version=before.number)
    else:
        change = turn.tell("notice.nothing_to_merge", base=base.number, version=before.number)
    if merged.clashes:
        change = change.then(await clashes.ask(turn.after(change), merged))
    return replace(change, next_requests=comments)
