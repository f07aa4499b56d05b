"""Reads an editor's Markdown or Word file as the next version of the stored text."""

import asyncio
import io
import re
import zipfile
from collections.abc import Awaitable, Callable

from agents.editorial.document.front_matter.details import details_in
from agents.editorial.document.tree import parse
from agents.editorial.export import export
from agents.editorial.model.details import DetailValues
from agents.editorial.model.edition import Edition
from agents.editorial.read_back.exported_as import as_exported
from agents.editorial.read_back.merging import merged
from agents.editorial.read_back.own import from_own_markdown, from_own_word
from agents.sources.files.decoding import decoded
from agents.sources.files.drafts import is_word, read_draft
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import word_markdown

_VERSION_FIELD = re.compile(r"""^version *[:=] *["']?(\d{1,6})\b""", re.MULTILINE)
_VERSION_PROPERTY = re.compile(r"<(?:\w+:)?version>(\d{1,6})<")
_VERSION_IN_NAME = re.compile(r".*[-_ ]v(\d{1,6})(?!\d)", re.IGNORECASE)


async def read_edit(
    name: str, content: bytes, edition_of: Callable[[int | None], Awaitable[Edition]]
) -> str:
    """The file's text, as Markdown with passage markers. Raises `UnreadableError`.

    `edition_of` gives the version with a number, or else the newest.
    """
    word = is_word(name)
    if word:
        edition = await edition_of(_version(_VERSION_PROPERTY.search(_properties(content)), name))
        uploaded = await read_draft(name, content)
    else:
        document = await asyncio.to_thread(parse, await read_draft(name, content))
        fields, uploaded = document.front_matter, document.body
        edition = await edition_of(_version(None, name))
        if edition.origin:  # Its front matter is the team's, and so is any `version` there.
            edition = await asyncio.to_thread(as_exported, edition, uploaded)
            return await asyncio.to_thread(from_own_markdown, edition, document.text)
        edition = await edition_of(_version(_VERSION_FIELD.search(fields), name))
    edition = await asyncio.to_thread(as_exported, edition, uploaded)
    exported = await _read_back(edition, word)
    if edition.origin:
        edition, exported, uploaded = from_own_word(edition, exported, uploaded)
    text = await asyncio.to_thread(merged, edition, exported, uploaded, word=word)
    if not text.strip():
        raise UnreadableError("empty")
    return text


async def edited_details(name: str, content: bytes, edition: Edition) -> DetailValues:
    """The details that an editor has changed in an export's front matter."""
    if edition.origin or is_word(name):
        return {}
    text = await read_draft(name, content)
    changed = details_in(text).changed_since(edition.details)
    # In a file that did not begin as an export, a missing field was not taken out.
    is_export = _VERSION_FIELD.search((await asyncio.to_thread(parse, text)).front_matter)
    return {name: value for name, value in changed.items() if value or is_export}


def _version(stated: re.Match[str] | None, name: str) -> int | None:
    found = stated or _VERSION_IN_NAME.match(name)
    return int(found[1]) if found else None


async def _read_back(edition: Edition, word: bool) -> str:
    if not edition.text.strip():
        return ""
    content = await asyncio.to_thread(export, edition, "docx" if word else "md")
    if word:
        return await word_markdown(content)
    return (await asyncio.to_thread(parse, decoded(content))).body


def _properties(content: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return archive.open("docProps/core.xml").read(100_000).decode()
    except Exception:  # Whether the file is damaged is for the reader of its text to say.
        return ""
