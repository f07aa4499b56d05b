"""Lists the files under the library's paths, and gives each its address."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agents.sources.files.reading import can_read, disk_cause


class ListedFile(NamedTuple):
    path: str
    stamp: tuple[int, ...] = ()
    """A value that changes whenever the file does."""
    problem: str | None = None


def list_files(paths: Sequence[Path]) -> dict[str, ListedFile]:
    """The files by address. Raises `OSError` if one of the paths itself is out of reach."""
    entries: dict[str, ListedFile] = {}
    seen: set[str] = set()
    for path in paths:
        root = path.resolve()
        found = (
            _walk(str(root), "", root)
            if root.is_dir()
            else [(path.name, ListedFile(str(root), stamp_of(root.stat())))]
        )
        for name, entry in found:
            if entry.path not in seen:
                seen.add(entry.path)
                entries[_free_address(name, entries)] = entry
    return entries


def _free_address(name: str, taken: dict[str, ListedFile]) -> str:
    address = name = os.fsencode(name).decode(errors="replace")
    copy = 1
    while address in taken:
        copy += 1
        suffix = Path(name).suffix
        address = f"{name.removesuffix(suffix)} ({copy}){suffix}"
    return address


def _walk(folder: str, prefix: str, root: Path) -> Iterator[tuple[str, ListedFile]]:
    # This runs before every search, and pathlib is several times slower than scandir.
    for item in sorted(os.scandir(folder), key=lambda item: item.name):
        name = prefix + item.name
        try:
            if item.name.startswith("."):
                continue
            if item.is_dir(follow_symlinks=False):
                yield from _walk(item.path, f"{name}/", root)
            elif item.is_symlink() and not Path(os.path.realpath(item)).is_relative_to(root):
                yield name, ListedFile(item.path, problem="outside")
            elif item.is_dir():  # It links to a folder that is listed under its own name.
                continue
            elif not can_read(name):
                yield name, ListedFile(item.path, problem="unsupported")
            elif item.is_file() or not Path(item).exists():
                yield name, ListedFile(item.path, stamp_of(item.stat()))
        except OSError as error:
            yield name, ListedFile(item.path, problem=disk_cause(error))


def stamp_of(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
