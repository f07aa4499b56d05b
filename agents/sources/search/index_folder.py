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
def stored_index(data_dir: Path, paths: Sequence[Path], *, afresh: bool) -> Iterator[Index]:
    """Opens the index of these paths, and deletes the others that no process has open."""
    parent = data_dir.expanduser().resolve() / "library-index"
    folder = parent / _name(paths)
    parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    parent.chmod(0o700)
    with ExitStack() as stack:
        with _locked(parent, fcntl.LOCK_EX):
            for other in set(parent.iterdir()) - {folder}:
                with suppress(OSError), _locked(other, fcntl.LOCK_EX | fcntl.LOCK_NB):
                    shutil.rmtree(other)
            if afresh:
                shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            stack.enter_context(_locked(folder, fcntl.LOCK_SH))
            file = folder / "index.sqlite"
            if not file.exists():
                file.touch(mode=0o600)
            index = stack.enter_context(closing(Index(file)))
        yield index


@contextmanager
def _locked(folder: Path, kind: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, kind)
        yield
    finally:
        os.close(descriptor)


def _name(paths: Sequence[Path]) -> str:
    """Changes with the paths, and with any code or package that could read a file differently."""
    packages = sorted(it.name for it in Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    digest = hashlib.sha256(ascii(([it.resolve() for it in paths], sys.version, packages)).encode())
    for part in "sources", "editorial", "messages":
        for file in sorted(Path(agents.__file__).with_name(part).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
