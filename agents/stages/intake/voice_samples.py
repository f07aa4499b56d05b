"""Gives a voice sample back its bold and italics, which a source is read without."""

import asyncio
import re
from contextlib import suppress

from agents.editorial.model.evidence import Page
from agents.editorial.model.value import fingerprint
from agents.sources.files.drafts import dialect_of, read_draft
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import UnreadableError
from agents.sources.web.drafts import read_linked_draft
from agents.stages.intake.attachments import draft_files
from agents.stages.turn import Turn

_MARK_OR_SPACE = re.compile(r"[*_\s]+")


async def with_emphasis(turn: Turn, sample: Page) -> Page:
    """The sample with the marks of its original, or unchanged if that cannot be read again.

    The result is kept for the thread, since a draft that is written ahead can download nothing.
    """
    url, file = sample.source.url, draft_files(turn).get(sample.source.address)

    async def read() -> Page:
        with suppress(UnreadableError):
            if url:
                name, markdown = await read_linked_draft(turn.services.fetcher, url)
            elif file and turn.controls.download:
                name, markdown = file.name, await read_draft(file.name, await turn.download(file))
            else:
                return sample
            text = await asyncio.to_thread(_marked, sample.text, name, markdown)
            return sample.model_copy(update={"text": text})
        return sample

    inputs = "emphasis", fingerprint(sample.text), file.id if file else ""
    return await turn.steps.once(Page, inputs, read)


def _marked(text: str, name: str, markdown: str) -> str:
    """The text, with the Markdown's marks on each line that has the same words in both.

    No word comes from the Markdown, which may be a changed page, or another file of that name.
    """
    lines = prose(markdown, dialect_of(name), emphasis=True).split("\n")
    marked = {_MARK_OR_SPACE.sub("", line): line for line in lines if "*" in line or "_" in line}
    marked.pop("", None)
    return "\n".join(marked.get(_MARK_OR_SPACE.sub("", line), line) for line in text.split("\n"))
