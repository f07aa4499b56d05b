"""Turns a file's bytes into a page. Every function that reads raises `UnreadableError`."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import TypeVar

from agents.editorial.model.evidence import Page, Source
from agents.sources.files.labels import day_in_path, headline, is_placeholder, iso_day, short_title
from agents.sources.files.process_pool import PROCESSES, run_in_process
from agents.sources.files.readers import LARGEST_FILE as LARGEST_FILE
from agents.sources.files.readers import Reading
from agents.sources.files.readers import UnreadableError as UnreadableError
from agents.sources.files.readers.deck import read_deck
from agents.sources.files.readers.html import read_html
from agents.sources.files.readers.mail import read_mail
from agents.sources.files.readers.pdf import read_pdf
from agents.sources.files.readers.rst import read_rst
from agents.sources.files.readers.table import read_table
from agents.sources.files.readers.text import read_markdown, read_mdx, read_text
from agents.sources.files.readers.transcript import read_transcript
from agents.sources.files.readers.word import as_markdown, read_word
from agents.sources.files.readers.workbook import read_workbook

READING_SECONDS = 60
SMALL_FILE = 100_000

_READERS: dict[str, Callable[[bytes], Reading]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".mdx": read_mdx,
    ".rst": read_rst,
    ".txt": read_text,
    ".text": read_text,
    ".csv": read_table,
    ".tsv": read_table,
    ".html": read_html,
    ".htm": read_html,
    ".pdf": read_pdf,
    ".docx": read_word,
    ".xlsx": read_workbook,
    ".pptx": read_deck,
    ".vtt": read_transcript,
    ".srt": read_transcript,
    ".eml": read_mail,
}
_HARMLESS_WHEN_SMALL = (read_markdown, read_mdx, read_text, read_table)

# Waiting for a reader must not use up the event loop's own threads, which also resolve names.
_waiting = ThreadPoolExecutor(PROCESSES, "reading")

Result = TypeVar("Result")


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
    return await loop.run_in_executor(threads, read_blocking, address, content, seconds)


async def word_markdown(content: bytes) -> str:
    """A Word file as Markdown, with its links and footnotes."""
    reading = _waiting.submit(run_in_process, READING_SECONDS, _run_reader, as_markdown, content)
    return str(await asyncio.wrap_future(reading))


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
    source = Source(address=address, title=title, date=iso_day(date) or day_in_path(address))
    # A PDF's font can map a letter to half a surrogate pair, which cannot be stored.
    text = text.encode(errors="replace").decode()
    return Page(source=source, text=text, omissions=omissions, page_starts=page_starts)


def _run_reader(reader: Callable[[bytes], Result], content: bytes) -> Result:
    if not content:
        raise UnreadableError("empty")
    if len(content) > LARGEST_FILE:
        raise UnreadableError("too_large")
    try:
        return reader(content)
    except (UnreadableError, ImportError):
        raise
    except MemoryError:
        raise UnreadableError("too_large") from None
    except Exception as error:  # On a broken file, the libraries raise errors of every kind.
        raise UnreadableError("damaged") from error


def _needs_a_process(address: str, content: bytes) -> bool:
    if not can_read(address) or len(content) > LARGEST_FILE:
        return False
    return len(content) > SMALL_FILE or _READERS[_kind(address)] not in _HARMLESS_WHEN_SMALL


def _kind(name: str) -> str:
    return name[name.rfind(".") :].lower()
