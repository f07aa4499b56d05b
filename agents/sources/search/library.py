"""Search over the team's own files."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from agents.editorial.model.evidence import Page
from agents.errors import StepError
from agents.messages import DEFAULT_LANGUAGE, say
from agents.sources.files.reading import UnreadableError, file_bytes, read_blocking
from agents.sources.ranking.words import TOKENIZER, any_word_of, indexed
from agents.sources.search.folders import ListedFile, list_files
from agents.sources.search.provider import PAGES_PER_SEARCH

log = logging.getLogger(__name__)


class Library:
    """Folders and single files, indexed in memory. Every search first looks for changes."""

    name = "library"

    def __init__(self, paths: Sequence[Path]) -> None:
        self.unreadable: dict[str, str] = {}
        """The files that could not be read, each with its `UnreadableError.cause`."""
        self._paths = tuple(paths)
        self._entries: dict[str, ListedFile] = {}
        self._rows: dict[str, int] = {}
        self._pages: dict[int, Page] = {}
        self._languages: dict[int, str | None] = {}
        self._refreshing: asyncio.Future[None] | None = None
        self._indexer = ThreadPoolExecutor(1, "library")
        self._closed = False
        self._lock = threading.Lock()
        self._index = sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None)
        self._index.execute(
            f"CREATE VIRTUAL TABLE pages USING fts5(title, text, tokenize='{TOKENIZER}')"
        )

    def start(self) -> None:
        """Begins to index in the background. A failure is left for the first search to meet."""
        self._indexer.submit(self._update)

    def close(self) -> None:
        """Ends any indexing after the file in hand."""
        self._closed = True
        self._indexer.shutdown(wait=False)

    async def search(self, query: str) -> list[Page]:
        await self._refresh()
        return await asyncio.to_thread(self._find, query)

    async def page(self, address: str) -> Page | None:
        """The file as it is now, or None if it is gone or cannot be read."""
        await self._refresh()
        return self._pages.get(self._rows.get(address, 0))

    async def _refresh(self) -> None:
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.wrap_future(self._indexer.submit(self._update))
        try:
            # Shielded, since others may be waiting for it when this caller is stopped.
            await asyncio.shield(self._refreshing)
        except OSError as error:
            raise StepError("search") from error

    @property
    def languages(self) -> set[str]:
        """The languages of the files that have been indexed."""
        return set(filter(None, list(self._languages.values())))

    def _find(self, query: str) -> list[Page]:
        with self._lock:
            rows = self._index.execute(
                "SELECT rowid FROM pages WHERE pages MATCH ? ORDER BY bm25(pages, 5, 1) LIMIT ?",
                (any_word_of(query), PAGES_PER_SEARCH),
            )
            return [self._pages[row] for (row,) in rows]

    def _update(self) -> None:
        """Reads the files that are new or changed, and forgets those that are gone."""
        entries = list_files(self._paths)
        if entries == self._entries:
            return
        with self._lock:
            unreadable = dict(self.unreadable)
            for address, entry in self._entries.items():
                if entries.get(address) != entry:
                    unreadable.pop(address, None)
                    self._forget(address)
            failed: dict[str, str] = {}
            for address, entry in entries.items():
                if self._closed:
                    return
                if self._entries.get(address) != entry:
                    try:
                        self._add(address, entry)
                    except UnreadableError as error:
                        failed[address] = error.cause
            self._entries, self.unreadable = entries, unreadable | failed
        _name_in_the_log(failed)

    def _forget(self, address: str) -> None:
        if row := self._rows.pop(address, None):
            self._index.execute("DELETE FROM pages WHERE rowid = ?", (row,))
            del self._pages[row], self._languages[row]

    def _add(self, address: str, entry: ListedFile) -> None:
        if entry.problem:
            raise UnreadableError(entry.problem)
        page = read_blocking(address, file_bytes(Path(entry.path)))
        _log_omissions(page)
        words = indexed(page.source.title), indexed(page.text)
        row = self._index.execute("INSERT INTO pages VALUES (?, ?)", words).lastrowid
        assert row
        self._rows[address], self._pages[row] = row, page
        self._languages[row] = page.language


def unreadable_line(name: str, cause: str) -> str:
    why = say(DEFAULT_LANGUAGE, f"unreadable.{cause}")
    return say(DEFAULT_LANGUAGE, "source.unreadable", name=name, cause=why)


def _log_omissions(page: Page) -> None:
    """Logs the parts by number only, since a sheet's or an attachment's name is the file's text."""
    nameless = tuple(
        it.model_copy(update={"which": "…"}) if any(map(str.isalpha, it.which)) else it
        for it in page.omissions
    )
    for warning in page.model_copy(update={"omissions": nameless}).warnings(DEFAULT_LANGUAGE):
        log.warning("%s", _one_line(warning))


def _name_in_the_log(causes: dict[str, str]) -> None:
    """Logs one line for each cause, since a folder may hold thousands of pictures."""
    for cause in dict.fromkeys(causes.values()):
        names = ", ".join(address for address, its in causes.items() if its == cause)
        log.warning("%s", _one_line(unreadable_line(names, cause)))


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
