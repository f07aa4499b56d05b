"""Reads a voice sample again with its bold and italics, which a source is read without."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from agents.contract import Attachment
from agents.editorial.model.evidence import Page
from agents.editorial.model.value import fingerprint
from agents.sources.files.drafts import dialect_of, is_draft, read_draft
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import UnreadableError
from agents.sources.web.drafts import read_linked_draft
from agents.stages.turn import Turn


async def with_emphasis(turn: Turn, sample: Page) -> Page:
    """The sample as its author marked it, or unchanged if only its words can be had.

    The result is kept for the thread, since a draft that is written ahead can download nothing.
    """

    async def read() -> Page:
        with suppress(UnreadableError):
            if original := await _original(turn, sample):
                name, markdown = original
                text = await asyncio.to_thread(prose, markdown, dialect_of(name), emphasis=True)
                return sample.model_copy(update={"text": text or sample.text})
        return sample

    return await turn.steps.once(Page, ("emphasis", fingerprint(sample.text)), read)


async def _original(turn: Turn, sample: Page) -> tuple[str, str] | None:
    """A file name whose ending gives the dialect, and the sample's Markdown."""
    if sample.source.url:
        return await read_linked_draft(turn.services.fetcher, sample.source.url)
    file = _latest((*turn.state.files, *turn.request.uploads), sample.source.address)
    if not (file and turn.controls.download):
        return None
    return file.name, await read_draft(file.name, await turn.download(file))


def _latest(files: Iterable[Attachment], name: str) -> Attachment | None:
    return {it.name: it for it in files if is_draft(it.name)}.get(name)
