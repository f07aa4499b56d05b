"""A running bot beside instant stand-ins, and the clocks that time it."""

import asyncio
import os
import resource
import sysconfig
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.chaos import rig
from benchmarks.speed.sides import Side, until
from benchmarks.speed.threads import CopydeskThread
from bot.sandbox.slack import ChatMessage
from tests.scenarios.thread import label


class Timing(NamedTuple):
    size: str
    wall: float
    cpu: float
    tokens: int


@dataclass
class Times:
    rows: dict[str, list[Timing]] = field(default_factory=lambda: defaultdict(list))
    """For each piece of work, a timing at each of its sizes."""
    targets: list[tuple[str, float, float, str]] = field(default_factory=list)
    """What was measured, the figure, what it must stay under, and the unit of both."""

    def target(self, what: str, figure: float, limit: float, unit: str = "s") -> None:
        self.targets.append((what, figure, limit, unit))


class Thread(CopydeskThread):
    async def send(self, text: str, files: dict[str, bytes] | None = None) -> None:
        """Says something, and waits for the gate that follows."""
        where = self.root or self.channel
        message = await self.side.slack.people.say(self.editor, where, text, files=files)
        self.root = self.root or message
        await self.gate_after(message)

    async def reach_draft(self) -> None:
        await self.mention()
        await self.approve()

    async def reply_to(self, text: str) -> str:
        asked = float((await self._say(text)).ts)
        return (await until(self.side, lambda: self.posts(asked)))[0].shown

    async def file_from(self, text: str, ending: str) -> None:
        """Says something, and waits for a file with this ending."""
        asked = float((await self._say(text)).ts)
        await until(
            self.side,
            lambda: any(it.name.endswith(ending) for at in self.posts(asked) for it in at.files),
        )

    async def press(self, button: str, kind: str) -> None:
        """Clicks the newest such button, and waits for a post of this kind."""
        offer = await until(self.side, lambda: [it for it in self.posts() if button in it.buttons])
        acted = time.time()
        await self.side.slack.people.click(self.editor, offer[-1], button)
        await until(self.side, lambda: kind in (label(it).get("kind") for it in self.posts(acted)))

    async def signed_text(self) -> str:
        """Signs off the newest version, and returns its file."""
        acted = time.time()
        await self.press("approve", "signoff")
        files = await until(self.side, lambda: [it.files for it in self.posts(acted) if it.files])
        return files[0][0].content.decode()

    async def gate_after(self, message: ChatMessage) -> None:
        await self._wait(float(message.ts), self._gate)


@dataclass
class Bench:
    rig: rig.Rig
    side: Side
    times: Times
    last: Timing | None = None

    def thread(self) -> Thread:
        return Thread(self.side)

    @contextmanager
    def timed(self, work: str, size: str = "", cpu: Callable[[], float] | None = None) -> Iterator:
        """CPU is the bot's and its file readers', and not that of Redis or the stand-ins."""
        cpu = cpu or self._bots_cpu
        (calls := self.side.model.calls).clear()
        began, used = time.perf_counter(), cpu()
        yield
        tokens = sum(call.usage["totalTokenCount"] for call in calls)
        self.last = Timing(size, time.perf_counter() - began, cpu() - used, tokens)
        self.times.rows[work].append(self.last)

    async def command(
        self, work: str, size: str, *line: object, typed: str = "", exits: int = 0
    ) -> str:
        """Runs one of the installed programs, and returns what it printed."""
        folder = self.side.folder
        variables = {**os.environ, **self.rig.replicas.environment, "HOME": folder}
        with self.timed(work, size, _commands_cpu):
            process = await asyncio.create_subprocess_exec(
                Path(sysconfig.get_path("scripts"), line[0]),
                *map(str, line[1:]),
                env={name: str(value) for name, value in variables.items() if value is not None},
                cwd=folder,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
            try:
                printed = (await process.communicate(typed.encode()))[0].decode()
            finally:
                if process.returncode is None:
                    process.kill()
        if process.returncode != exits:
            raise RuntimeError(f"{work} exited with {process.returncode}.\n\n{printed[-2000:]}")
        return printed

    async def start(self, **settings: object) -> None:
        """Starts one more `copydesk serve`."""
        self.rig.replicas.started.append(bot := rig.Serve(self.rig.replicas, settings))
        await bot.start()

    async def rest(self) -> None:
        """Waits until the bot has ended what it does after its last post."""
        busy = True
        while busy:
            before = self._bots_cpu()
            await asyncio.sleep(0.1)
            busy = self._bots_cpu() > before

    def peak_megabytes(self) -> int:
        """The most memory that the bot or any one of its file readers has held."""
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self._pids())
        return max(int(it.partition("VmHWM:")[2].split()[0]) for it in statuses) // 1000

    def _bots_cpu(self) -> float:
        return sum(replace(self.side, pid=pid).cpu_seconds for pid in self._pids())

    def _pids(self) -> list[int]:
        bots = [bot.pid for bot in self.rig.replicas.started]
        lists = (file for pid in bots for file in Path(f"/proc/{pid}/task").glob("*/children"))
        return bots + [int(pid) for file in lists for pid in file.read_text().split()]


def expect(words: str, text: str) -> None:
    if words not in text:
        raise RuntimeError(f"Expected {words[:200]!r} in:\n\n{text[-2000:]}")


def _commands_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@asynccontextmanager
async def bench(times: Times, processes: int = 1, **settings: object) -> AsyncIterator[Bench]:
    """The bot has written an article already, so that no row pays for first use."""
    async with rig.running(processes, **settings) as running:
        await running.redis.config_set("appendonly", "no")
        side = Side(running.slack, running.model, None, running.store.url, running.replicas.folder)
        ready = Bench(running, side, times)
        await asyncio.gather(*(ready.thread().reach_draft() for _ in range(processes**2)))
        await ready.rest()
        yield ready
