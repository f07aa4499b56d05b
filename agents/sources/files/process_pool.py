"""Runs readers in processes of their own, where a bad file can neither hang nor exhaust ours.

A thread would not do: it cannot be stopped, and it shares the GIL with the event loop.
"""

import atexit
import gc
import logging
import pickle
import queue
import resource
import signal
import subprocess
import sys
from asyncio import CancelledError
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar, cast

from agents.sources.files.readers import UnreadableError
from agents.stopping import raise_if_stopped

PROCESSES = 3
MEMORY_BYTES = 1_500_000_000
_LOOK_FOR_STOP_SECONDS = 0.1

# PDFium aborts when it runs out of memory.
_CAUSES = {-signal.SIGALRM: "timeout", -signal.SIGABRT: "too_large"}

Result = TypeVar("Result")

# None stands for a process not yet started. Last in, first out, so that a warm one is used again.
_idle: queue.LifoQueue[subprocess.Popen[bytes] | None] = queue.LifoQueue()
for _ in range(PROCESSES):
    _idle.put(None)


def run_in_process(seconds: int, reader: Callable[..., Result], *arguments: object) -> Result:
    """Blocks until the reader has answered. Raises `UnreadableError`."""
    process = _idle.get()
    try:
        if process is None or process.poll() is not None:
            process = _start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((seconds, reader, arguments), process.stdin)
            process.stdin.flush()
            while not wait([process.stdout.fileno()], _LOOK_FOR_STOP_SECONDS):
                raise_if_stopped()
            answer = pickle.load(process.stdout)
        except CancelledError:
            _end(process)
            raise
        except (EOFError, OSError, pickle.UnpicklingError):
            raise UnreadableError(_CAUSES.get(_end(process), "damaged")) from None
    finally:
        _idle.put(process)
    if isinstance(answer, UnreadableError):
        raise answer
    return cast(Result, answer)


def _start() -> subprocess.Popen[bytes]:
    # It gets our import path, but not our environment, which holds secrets.
    program = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as it; it.serve()"
    return subprocess.Popen(
        [sys.executable, "-I", "-Wignore", "-c", program, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={},
        start_new_session=True,
    )


def _end(process: subprocess.Popen[bytes]) -> int:
    with suppress(OSError), process:
        process.kill()
    return process.wait()


@atexit.register
def _end_idle() -> None:
    for process in filter(None, _idle.queue):
        _end(process)


def serve() -> None:
    """The main loop of a reading process, which ends when its input does."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    logging.disable()  # The libraries' warnings quote the file.
    # By default the collector takes a third of the time, walking trees that are still in use.
    gc.set_threshold(500_000)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with suppress(ValueError):  # macOS does not take this limit.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    with suppress(EOFError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


def _answer(seconds: int, reader: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    # With no handler, the alarm ends the process, even in the middle of C code.
    signal.alarm(seconds)
    try:
        return reader(*arguments)
    except UnreadableError as error:
        return error
    finally:
        signal.alarm(0)
