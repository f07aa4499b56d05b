"""Search over the team's own files."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from agents.editorial.model.evidence import Page
from agents.errors import StepError
from agents.messages import DEFAULT_LANGUAGE, say
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import file_bytes, read_blocking
from agents.sources.search.folders import ListedFile, list_files, stamp_of
from agents.sources.search.index import FAILURES, Index, IndexedFile
from agents.sources.search.index_folder import delete_index, stored_index
from agents.sources.search.provider import PAGES_PER_SEARCH

log = logging.getLogger(__name__)

SMALL_LIBRARY = 2000
"""Up to this many files are listed before every search. More are listed every `_REST_SECONDS`."""
_REST_SECONDS = 10
_BATCH_SECONDS = 0.5
"""How much reading a kill can lose."""
_NOT_OPENED = ("no_access", "gone")
"""Causes that may lie with the disk and are quick to try again, so each listing does."""
_MAY_PASS = (*_NOT_OPENED, "timeout", "damaged")
"""Causes that may lie with the machine, so each start tries again. A killed reader is "damaged"."""
_FOLDER_ADVICE = (
    *("garbled", "scan", "encrypted", "too_large", "gone", "timeout", "unsupported", "damaged"),
    *("not_text", "empty", "no_access", "login_wall", "robot_check", "needs_scripts"),
)

Result = TypeVar("Result")


class Library:
    """Folders and single files. Their index is in the data folder or, with none, in memory.

    One thread does all the work on the index.
    """

    name = "library"

    def __init__(self, paths: Sequence[Path], data_dir: Path | None = None) -> None:
        self.unreadable: dict[str, str] = {}
        """The files that could not be read, each with its `UnreadableError.cause`."""
        self.languages: set[str] = set()
        """The languages of the files that have been indexed."""
        self._paths, self._data_dir = tuple(paths), data_dir
        self._index: Index | None = None
        self._opened = ExitStack()
        self._logged: set[tuple[str, str]] = set()
        self._listed_at, self._rest = -math.inf, 0
        self._rebuilt = self._closed = False
        self._indexer = ThreadPoolExecutor(1, "library")

    def start(self) -> None:
        """Begins to index in the background. A failure is left for the first search to meet."""
        self._indexer.submit(self._with_index, self._update)

    def close(self) -> None:
        """Ends any indexing after the file in hand."""
        if not self._closed:
            self._closed = True
            self._indexer.submit(self._opened.close)
            self._indexer.shutdown(wait=False)

    async def search(self, query: str) -> list[Page]:
        return await self._current(lambda index: index.search(query, PAGES_PER_SEARCH))

    async def page(self, address: str) -> Page | None:
        """The file as it is now, or None if it is gone or cannot be read."""
        return next(iter(await self._current(lambda index: index.at(address))), None)

    async def _current(self, find: Callable[[Index], list[IndexedFile]]) -> list[Page]:
        """What `find` gives. An earlier listing will do only if it finds pages, all unchanged."""
        asked = time.monotonic()

        def pages(index: Index) -> list[Page]:
            if asked > self._listed_at + self._rest:
                self._update(index)
            found = find(index)
            if asked > self._listed_at and not (found and all(map(_is_unchanged, found))):
                self._update(index)
                found = find(index)
            return [it.page for it in found if it.page]

        try:
            return await asyncio.wrap_future(self._indexer.submit(self._with_index, pages))
        except (OSError, *FAILURES) as error:
            raise StepError("search") from error

    def _with_index(self, work: Callable[[Index], Result]) -> Result:
        """An index that fails is built again: once on disk, and after that in memory."""
        while True:
            try:
                self._index = self._index or self._open()
                return work(self._index)
            except FAILURES as error:
                if not self._data_dir:
                    raise
                self._opened.close()
                # Also when it is given up: it may have filled the disk that the store is on.
                delete_index(self._data_dir, self._paths)
                self._index, self._listed_at = None, -math.inf
                if self._rebuilt:
                    self._leave_the_disk(error)
                else:
                    log.warning("The library's index cannot be used, so it is being built again.")
                self._rebuilt = True

    def _open(self) -> Index:
        if self._data_dir:
            try:
                return self._opened.enter_context(stored_index(self._data_dir, self._paths))
            except OSError as error:
                self._leave_the_disk(error)
        return self._opened.enter_context(closing(Index(None)))

    def _leave_the_disk(self, error: Exception) -> None:
        log.warning(
            "The library's index cannot be kept in %s (%s), so every start builds it in memory. "
            "Set COPYDESK_DATA_DIR to a folder that this user owns, on a disk with room.",
            self._data_dir,
            type(error).__name__,
        )
        self._data_dir = None

    def _update(self, index: Index) -> None:
        """Reads the files that are new or changed, and forgets those that are gone."""
        began, unread = time.monotonic(), list_files(self._paths)
        self._rest = _REST_SECONDS if len(unread) > SMALL_LIBRARY else 0
        again = _MAY_PASS if self._listed_at == -math.inf else _NOT_OPENED
        gone = []
        for address, stamp, cause in index.stamps():
            if address not in unread:
                gone.append(address)
            elif stamp == _version(unread[address]) and cause not in again:
                del unread[address]
        if gone:
            index.store((address, None) for address in gone)
        while unread and not self._closed:
            self._read_some(index, unread)
        index.erase_removed()
        self._listed_at = began
        self.languages = index.languages()
        self._report(index)

    def _read_some(self, index: Index, unread: dict[str, ListedFile]) -> None:
        # Files are read before the transaction, so that no other process waits for a reader.
        batch, until = [], time.monotonic() + _BATCH_SECONDS
        for address, entry in unread.items():
            batch.append((address, _read(address, entry)))
            if self._closed or time.monotonic() > until:
                break
        index.store(batch)
        for address, _ in batch:
            del unread[address]

    def _report(self, index: Index) -> None:
        """Logs what was not read, once in each process, whichever process read the file."""
        problems = index.problems()
        self.unreadable = {address: cause for address, _, cause, _ in problems if cause}
        by_cause: dict[str, list[str]] = {}
        for address, stamp, cause, warnings in problems:
            if (address, stamp) not in self._logged:
                for warning in warnings.splitlines():
                    log.warning("%s", warning)
                if cause:
                    by_cause.setdefault(cause, []).append(address)
        self._logged = {(address, stamp) for address, stamp, _, _ in problems}
        # One line for each cause, since a folder may hold thousands of pictures.
        for cause, addresses in by_cause.items():
            log.warning("%s", _one_line(unreadable_line(", ".join(addresses), cause)))


def unreadable_line(name: str, cause: str) -> str:
    """Says why a file in a folder was not read, and what to do about it there."""
    section = "unreadable_in_folder" if cause in _FOLDER_ADVICE else "unreadable"
    why = say(DEFAULT_LANGUAGE, f"{section}.{cause}")
    return say(DEFAULT_LANGUAGE, "source.unreadable", name=name, cause=why)


def _version(entry: ListedFile) -> str:
    return entry.problem or str(entry.stamp)


def _is_unchanged(file: IndexedFile) -> bool:
    with suppress(OSError):
        return str(stamp_of(Path(file.path).stat())) == file.stamp
    return False


def _read(address: str, entry: ListedFile) -> IndexedFile:
    file = IndexedFile(entry.path, _version(entry))
    try:
        if entry.problem:
            raise UnreadableError(entry.problem)
        page = read_blocking(address, file_bytes(Path(entry.path)))
    except UnreadableError as error:
        return file._replace(cause=error.cause)
    return file._replace(page=page, warnings=_omissions(page))


def _omissions(page: Page) -> str:
    """Warnings for the log. They omit a sheet's or attachment's name, which is the file's text."""
    nameless = tuple(
        it.model_copy(update={"which": "…"}) if any(map(str.isalpha, it.which)) else it
        for it in page.omissions
    )
    warnings = page.model_copy(update={"omissions": nameless}).warnings(DEFAULT_LANGUAGE)
    return "\n".join(map(_one_line, warnings))


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
