"""The library's pages and their full-text index, in one SQLite database."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from agents.editorial.model.evidence import Page
from agents.sources.ranking.words import TOKENIZER, any_word_of, indexed

FAILURES = (sqlite3.DatabaseError, zlib.error, UnicodeDecodeError)
"""What an index raises when it is damaged, or cannot be written. SQLite's errors quote damage."""

_WAIT_SECONDS = 60
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY, address TEXT UNIQUE, path, stamp, cause, warnings, language
    );
    CREATE TABLE IF NOT EXISTS pages (id INTEGER PRIMARY KEY, page BLOB);
    CREATE VIRTUAL TABLE IF NOT EXISTS words
        USING fts5(title, text, content='', tokenize='{TOKENIZER}');
"""
_PAGES = "SELECT path, stamp, page FROM files JOIN pages USING (id)"


class IndexedFile(NamedTuple):
    path: str
    stamp: str
    page: Page | None = None
    cause: str | None = None
    """Why it has no page."""
    warnings: str = ""
    """Lines for the log, about the parts that were not read."""


class Index:
    """A connection for one thread.

    Other processes may share the file. With none, it is in memory.
    """

    def __init__(self, file: Path | None) -> None:
        self._db = sqlite3.connect(file or ":memory:", _WAIT_SECONDS, isolation_level=None)
        try:
            self._db.executescript(_SCHEMA)
        except FAILURES:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def search(self, query: str, most: int) -> list[IndexedFile]:
        best = (
            "SELECT rowid AS id, bm25(words, 5, 1) AS score FROM words"
            " WHERE words MATCH ? ORDER BY score LIMIT ?"
        )
        return self._files(f"JOIN ({best}) USING (id) ORDER BY score, id", any_word_of(query), most)

    def at(self, address: str) -> list[IndexedFile]:
        """The readable file with this address, if there is one."""
        return self._files("WHERE address = ?", address)

    def stamps(self) -> Iterator[tuple[str, str, str | None]]:
        """Each file's address, stamp and cause."""
        return self._db.execute("SELECT address, stamp, cause FROM files")

    def problems(self) -> list[tuple[str, str, str | None, str]]:
        """The address, stamp, cause and warnings of each file that was not read in full."""
        return self._db.execute(
            "SELECT address, stamp, cause, warnings FROM files WHERE cause NOTNULL OR warnings > ''"
        ).fetchall()

    def languages(self) -> set[str]:
        return {it for (it,) in self._db.execute("SELECT DISTINCT language FROM files") if it}

    def store(self, files: Iterable[tuple[str, IndexedFile | None]]) -> None:
        """Replaces what is at each address, in one transaction. None removes it."""
        with self._transaction():
            for address, file in files:
                self._remove(address, file.page if file else None)
                if file:
                    self._add(address, file)

    def erase_removed(self) -> None:
        """Clears the disk of removed text, whose words FTS5 keeps until it merges its parts."""
        if self._db.execute("PRAGMA user_version").fetchone()[0]:
            with self._transaction():
                self._db.execute("INSERT INTO words (words) VALUES ('optimize')")
                self._db.execute("PRAGMA user_version = 0")
        # This waits for no other process, which may be frozen. The next listing tries again.
        self._db.execute("PRAGMA busy_timeout = 0")
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._db.execute(f"PRAGMA busy_timeout = {_WAIT_SECONDS * 1000}")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _files(self, clause: str, *values: object) -> list[IndexedFile]:
        rows = self._db.execute(f"{_PAGES} {clause}", values).fetchall()
        return [IndexedFile(os.fsdecode(path), stamp, _unpacked(it)) for path, stamp, it in rows]

    def _add(self, address: str, file: IndexedFile) -> None:
        language = file.page.language if file.page else None
        row = self._db.execute(
            "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (address, os.fsencode(file.path), file.stamp, file.cause, file.warnings, language),
        ).lastrowid
        if page := file.page:
            self._db.execute("INSERT INTO pages VALUES (?, ?)", (row, _packed(page)))
            self._db.execute(
                "INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", (row, *_words(page))
            )

    def _remove(self, address: str, successor: Page | None) -> None:
        stored = "SELECT id, page FROM files JOIN pages USING (id) WHERE address = ?"
        for row, packed in self._db.execute(stored, (address,)).fetchall():
            # The table of words keeps no copy of the text, so it is told which words to drop.
            self._db.execute(
                "INSERT INTO words (words, rowid, title, text) VALUES ('delete', ?, ?, ?)",
                (row, *_words(page := _unpacked(packed))),
            )
            self._db.execute("DELETE FROM pages WHERE id = ?", (row,))
            if page != successor:
                # The mark for `erase_removed` is stored, so that it outlasts a kill.
                self._db.execute("PRAGMA user_version = 1")
        self._db.execute("DELETE FROM files WHERE address = ?", (address,))


def _words(page: Page) -> tuple[str, str]:
    return indexed(page.source.title), indexed(page.text)


def _packed(page: Page) -> bytes:
    text = json.dumps(page.model_dump(), ensure_ascii=False)
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


def _unpacked(packed: bytes) -> Page:
    return Page.model_validate(json.loads(zlib.decompress(packed)))
