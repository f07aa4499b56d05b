"""Runs the system's Redis on a data folder, for installations with no REDIS_URL.

Two file locks, which the kernel releases however their holder dies, let processes share it.
The server itself holds `server.lock`, so there is never a second one on the same files.
Each process using it holds a share of `users.lock`, and the last to leave stops it.
"""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from agents.errors import SetupError
from bot.background import Background

log = structlog.get_logger()

START_SECONDS = 120
STOP_SECONDS = 30
WATCH_SECONDS = 0.25
POLL_SECONDS = 0.01
LONGEST_SOCKET_PATH = 100
SOCKET = "redis.sock"
OPTIONS = {
    "port": "0",
    "unixsocket": SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
}
INSTALL_COMMANDS = {
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "apk": "sudo apk add redis",
    "brew": "brew install redis",
}


@asynccontextmanager
async def embedded_store(data_dir: Path) -> AsyncIterator[str]:
    """The address of a running server that keeps its data under `data_dir`."""
    program = _find_program()
    with ExitStack() as stack:
        try:
            folder = _private_folder(data_dir)
            users = stack.enter_context(_open_private(folder / "users.lock"))
            socket = stack.enter_context(_short_path(folder / SOCKET))
        except OSError as error:
            raise SetupError(
                f"Cannot store data in {data_dir}: {error.strerror}. "
                "Set COPYDESK_DATA_DIR to a folder that this user owns."
            ) from None
        server = _Server(program, folder, f"unix://{quote(str(socket))}")
        while not _try_lock(users, fcntl.LOCK_SH):  # noqa: ASYNC110 (a file lock has no event)
            await asyncio.sleep(POLL_SECONDS)
        try:
            await server.ensure_running()
            async with Background() as background:
                background.start(server.keep_running())
                yield server.url
        finally:
            fcntl.flock(users, fcntl.LOCK_UN)
            if _try_lock(users, fcntl.LOCK_EX):
                await server.stop()


async def rewrite_files(redis: Redis) -> None:
    """Rewrites the server's journal, which otherwise still holds all that has been erased."""

    async def none_running() -> None:
        while (await redis.info("persistence"))["aof_rewrite_in_progress"]:  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    async with asyncio.timeout(START_SECONDS):
        await none_running()
        with suppress(ResponseError):  # Another process has just begun one.
            await redis.bgrewriteaof()
        await none_running()


class _Server:
    def __init__(self, program: str, folder: Path, url: str) -> None:
        self.url = url
        self._program = program
        self._folder = folder
        self._lock = folder / "server.lock"
        self._log = folder / "server.log"
        self._child: subprocess.Popen[bytes] | None = None

    async def ensure_running(self) -> None:
        started = False
        with suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                while not await self._send("PING"):
                    if started and self._child and self._child.poll() is not None:
                        break
                    started = started or self._start_if_absent()
                    await asyncio.sleep(POLL_SECONDS)
                else:
                    return
        raise SetupError(
            f"The embedded store did not start. {self._log} gives the cause. "
            "Fix that, or set REDIS_URL to use another Redis."
        )

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                if self._start_if_absent():
                    log.warning("embedded store started again", server_log=str(self._log))
            except OSError as error:
                log.error("embedded store cannot be started", cause=str(error))

    async def stop(self) -> None:
        try:
            with _open_private(self._lock) as lock:
                async with asyncio.timeout(STOP_SECONDS):
                    while not _try_lock(lock, fcntl.LOCK_EX):
                        await self._send("SHUTDOWN")
                        await asyncio.sleep(POLL_SECONDS)
        except OSError as error:
            log.warning("embedded store may still be running", cause=repr(error))
            return
        if self._child:
            await asyncio.to_thread(self._child.wait)

    def _start_if_absent(self) -> bool:
        if self._child and self._child.poll() is None:
            return False
        options = [word for name, value in OPTIONS.items() for word in (f"--{name}", value)]
        with _open_private(self._lock) as lock:
            if not _try_lock(lock, fcntl.LOCK_EX):
                return False
            with _open_private(self._log) as output:
                self._child = subprocess.Popen(
                    [self._program, *options],
                    cwd=self._folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    umask=0o077,
                    # Ctrl-C must not reach the server before its users have finished writing.
                    start_new_session=True,
                )
        return True

    async def _send(self, command: str) -> bool:
        try:
            async with Redis.from_url(self.url) as client:
                await client.execute_command(command)  # type: ignore[no-untyped-call]
        except (RedisError, OSError):
            return False
        return True


def _find_program() -> str:
    # `make redis` may have linked one into the virtual environment.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    found = (shutil.which(name, path=path) for name in ("redis-server", "valkey-server"))
    if program := next(filter(None, found), None):
        return str(Path(program).absolute())
    managers = ["brew"] if sys.platform == "darwin" else filter(shutil.which, INSTALL_COMMANDS)
    commands = (INSTALL_COMMANDS[manager] for manager in managers)
    install = next(commands, "conda install -c conda-forge redis-server")
    raise SetupError(
        "REDIS_URL is not set, and there is no redis-server on the PATH to store data with. "
        f"Install it with `{install}`, or set REDIS_URL."
    )


def _private_folder(data_dir: Path) -> Path:
    folder = data_dir.expanduser().resolve() / "store"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    return folder


def _open_private(path: Path) -> IO[bytes]:
    path.touch(mode=0o600)
    return path.open("ab")


@contextmanager
def _short_path(socket: Path) -> Iterator[Path]:
    """The socket's own path, or a link to it when that is too long to connect to."""
    if len(bytes(socket)) <= LONGEST_SOCKET_PATH:
        yield socket
        return
    with tempfile.TemporaryDirectory(prefix="copydesk-", dir="/tmp") as folder:
        link = Path(folder, SOCKET)
        link.symlink_to(socket)
        yield link


def _try_lock(file: IO[bytes], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
