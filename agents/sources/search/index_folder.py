"""Where a library's index is kept: a private folder, named for the paths and the reading code."""

import fcntl
import hashlib
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import agents
from agents.sources.search.index import Index


@contextmanager
def stored_index(data_dir: Path, paths: Sequence[Path]) -> Iterator[Index]:
    """Opens the index of these paths, and deletes the others that no process has open."""
    folder = _folder(data_dir, paths)
    parent = folder.parent
    parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    parent.chmod(0o700)
    with ExitStack() as stack:
        with _locked(parent, fcntl.LOCK_EX):
            for other in set(parent.iterdir()) - {folder}:
                with suppress(OSError), _locked(other, fcntl.LOCK_EX | fcntl.LOCK_NB):
                    shutil.rmtree(other)
            folder.mkdir(mode=0o700, exist_ok=True)
            stack.enter_context(_locked(folder, fcntl.LOCK_SH))
            file = folder / "index.sqlite"
            if not file.exists():
                file.touch(mode=0o600)
            index = stack.enter_context(closing(Index(file)))
        yield index


def delete_index(data_dir: Path, paths: Sequence[Path]) -> None:
    """Deletes the index of these paths. A process that has it open goes on with its own copy."""
    folder = _folder(data_dir, paths)
    with suppress(OSError), _locked(folder.parent, fcntl.LOCK_EX):
        shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path, kind: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, kind)
        yield
    finally:
        os.close(descriptor)


def _folder(data_dir: Path, paths: Sequence[Path]) -> Path:
    return data_dir.expanduser().resolve() / "library-index" / _name(paths)


def _name(paths: Sequence[Path]) -> str:
    """Changes with the paths, and with any code or package that could read a file differently."""
    packages = sorted(it.name for it in Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    digest = hashlib.sha256(ascii(([it.resolve() for it in paths], sys.version, packages)).encode())
    for part in "sources", "editorial", "messages":
        code = Path(agents.__file__).with_name(part)
        # The languages that a file can be in are those of the YAML files of messages.
        for file in sorted([*code.rglob("*.py"), *code.rglob("*.yml")]):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
