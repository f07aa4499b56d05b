"""Reads a draft that a person wrote, as Markdown with its links kept."""

import asyncio
from pathlib import PurePosixPath

from agents.editorial.document.dialect import Dialect
from agents.sources.files.decoding import decoded
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import word_markdown

LONGEST_DRAFT = 1_000_000

_DIALECTS = {
    ".md": Dialect.SITE,
    ".markdown": Dialect.SITE,
    ".txt": Dialect.SITE,
    ".mdx": Dialect.MDX,
    ".docx": Dialect.WORD,
}


def is_draft(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _DIALECTS


def is_word(name: str) -> bool:
    return name.lower().endswith(".docx")


def dialect_of(name: str) -> Dialect:
    return _DIALECTS[PurePosixPath(name).suffix.lower()]


async def read_draft(name: str, content: bytes) -> str:
    """The file's text. Raises `UnreadableError`."""
    if is_word(name):
        text = await word_markdown(content)
    else:
        text = await asyncio.to_thread(decoded, content[: 4 * LONGEST_DRAFT + 1])
    return usable(text)


def usable(text: str) -> str:
    """The text, unless it is empty or too long for a draft. Raises `UnreadableError`."""
    if len(text) > LONGEST_DRAFT:
        raise UnreadableError("too_large")
    if not text.strip():
        raise UnreadableError("empty")
    return text
