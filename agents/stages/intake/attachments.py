"""Reads a request's attachments as pages, and keeps their names apart."""

from collections.abc import Mapping

from agents.contract import Attachment
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.value import Ref
from agents.sources.files.drafts import is_draft
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import fragment_text, read
from agents.stages.turn import Turn


async def read_attachment(turn: Turn, file: Attachment) -> Page:
    """Raises `UnreadableError`."""

    async def downloaded() -> Page:
        content = await turn.download(file)
        if file.kind == "file":
            return await read(file.name, content)
        return _page(file, await fragment_text(content))

    if file.kind == "text":
        page = _page(file, file.text)
    else:
        # A canvas keeps its id when it is edited.
        edition = (turn.request.id,) if file.kind == "canvas" else ()
        page = await turn.steps.once(Page, ("file", file.id, *edition), downloaded)
    return page.model_copy(update={"forwarded": file.forwarded})


def draft_files(turn: Turn) -> dict[str, Attachment]:
    """The latest file of each name that can be read again as it was written."""
    return {it.name: it for it in (*turn.state.files, *turn.request.uploads) if is_draft(it.name)}


async def named_apart(turn: Turn, page: Page, beside: Mapping[str, Ref[Page]]) -> Page:
    """The page, with a number after its name if another of the thread's sources has that name."""
    taken = {**turn.scope_with_notes.given, **beside}
    source, number = page.source, 1
    while (other := taken.get(page.source.identity)) and other != await turn.steps.put(page):
        number += 1
        address = f"{source.address} #{number}"
        title = address if source.title == source.address else source.title
        renamed = source.model_copy(update={"address": address, "title": title})
        page = page.model_copy(update={"source": renamed})
    return page


def _page(file: Attachment, text: str) -> Page:
    if not text.strip():
        raise UnreadableError("empty")
    return Page(source=Source(address=file.name, title=file.name, date=file.date), text=text)
