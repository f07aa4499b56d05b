"""Turns a file's bytes into a page. Every function that reads raises `UnreadableError`."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from pathlib import Path, PurePosixPath
from pkgutil import resolve_name
from typing import Any

from agents.editorial.model.evidence import Page, Source
from agents.sources.files import readers
from agents.sources.files.labels import day_in_path, day_of, headline, is_placeholder, short_title
from agents.sources.files.process_pool import PROCESSES, run_in_process
from agents.sources.files.readers import LARGEST_FILE, UnreadableError

READING_SECONDS = 60
SMALL_FILE = 100_000

# Named and not imported, since a command that reads one file should load one reader.
_READERS = {
    ".md": "text:read_markdown",
    ".markdown": "text:read_markdown",
    ".mdx": "text:read_mdx",
    ".rst": "rst:read_rst",
    ".txt": "text:read_text",
    ".text": "text:read_text",
    ".csv": "table:read_table",
    ".tsv": "table:read_table",
    ".html": "html:read_html",
    ".htm": "html:read_html",
    ".pdf": "pdf:read_pdf",
    ".docx": "word:read_word",
    ".xlsx": "workbook:read_workbook",
    ".pptx": "deck:read_deck",
    ".vtt": "transcript:read_transcript",
    ".srt": "transcript:read_transcript",
    ".eml": "mail:read_mail",
}
_SAFE_WHEN_SMALL = ("text:", "table:")

# Waiting for a reader must not use up the event loop's own threads, which also resolve names.
_waiting = ThreadPoolExecutor(PROCESSES, "reading")


def can_read(name: str) -> bool:
    return _kind(name) in _READERS


def file_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise UnreadableError("unsupported" if path.exists() else "gone")
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UnreadableError(disk_cause(error)) from error
    if len(content) > LARGEST_FILE:
        raise UnreadableError("too_large")
    return content


def disk_cause(error: OSError) -> str:
    return "gone" if isinstance(error, FileNotFoundError) else "no_access"


async def read(address: str, content: bytes, *, seconds: int = READING_SECONDS) -> Page:
    """A file's page, read within limits on time and memory."""
    threads = _waiting if _needs_a_process(address, content) else None
    loop = asyncio.get_running_loop()
    reading = partial(read_blocking, address, content, seconds)
    return await loop.run_in_executor(threads, copy_context().run, reading)


async def word_markdown(content: bytes) -> str:
    """A Word file as Markdown, with its links and footnotes."""
    return str(await _in_process("word:as_markdown", content))


async def word_comments(content: bytes) -> list[readers.Comment]:
    return list(await _in_process("word.comments:read_comments", content))


async def clean_image(content: bytes, media_type: str) -> bytes:
    return bytes(await _in_process("image:without_metadata", content, media_type))


async def page_markdown(content: bytes, address: str) -> str:
    """The article on the web page at this address as Markdown, with its links and images."""
    return str(await _in_process("html.markdown:as_markdown", content, address))


async def fragment_text(content: bytes) -> str:
    """All the text of some HTML that has no site around it to tell it from."""
    return str(await _in_process("html:read_fragment", content))


async def _in_process(reader: str, *arguments: object) -> Any:
    reading = partial(run_in_process, READING_SECONDS, _run_reader, reader, *arguments)
    return await asyncio.wrap_future(_waiting.submit(copy_context().run, reading))


def read_blocking(address: str, content: bytes, seconds: int = READING_SECONDS) -> Page:
    """The same as `read`, for a caller that is in a thread of its own."""
    if _needs_a_process(address, content):
        return run_in_process(seconds, read_page, address, content)
    return read_page(address, content)


def read_page(address: str, content: bytes) -> Page:
    """A file's page, read with no limits. The address's extension chooses the reader."""
    if not can_read(address):
        raise UnreadableError("unsupported")
    text, title, date, omissions, page_starts = _run_reader(_READERS[_kind(address)], content)
    if not text.strip():
        raise UnreadableError("empty")
    stated = (short_title(it) for it in (title, headline(text)) if not is_placeholder(it))
    title = next(stated, PurePosixPath(address).name)
    source = Source(address=address, title=title, date=day_of(date) or day_in_path(address))
    # A PDF's font can map a letter to half a surrogate pair, which cannot be stored.
    text = text.encode(errors="replace").decode()
    return Page(source=source, text=text, omissions=omissions, page_starts=page_starts)


def _run_reader(name: str, content: bytes, *more: str) -> Any:
    if not content:
        raise UnreadableError("empty")
    if len(content) > LARGEST_FILE:
        raise UnreadableError("too_large")
    reader = resolve_name(f"{readers.__name__}.{name}")
    try:
        return reader(content, *more)
    except (UnreadableError, ImportError):
        raise
    except MemoryError:
        raise UnreadableError("too_large") from None
    except Exception as error:  # On a broken file, the libraries raise errors of every kind.
        raise UnreadableError("damaged") from error


def _needs_a_process(address: str, content: bytes) -> bool:
    if not can_read(address) or len(content) > LARGEST_FILE:
        return False
    return len(content) > SMALL_FILE or not _READERS[_kind(address)].startswith(_SAFE_WHEN_SMALL)


def _kind(name: str) -> str:
    return name[name.rfind(".") :].lower()
