"""Each bot as a process, with its own copy of the stand-ins and of Redis, set up alike."""

import asyncio
import itertools
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from redis.asyncio import Redis

from benchmarks.chaos.rig import Serve, Store
from benchmarks.speed.baseline_model import BaselineModel
from bot.sandbox.model import Pace, StandInModel
from bot.sandbox.search import API_KEY, StandInSearch, sample_pages
from bot.sandbox.serving import serving
from bot.sandbox.slack import StandInSlack
from tests.conftest import SETTING_PREFIXES
from tests.scenarios.conftest import MANIFEST, PROJECT
from tests.scenarios.replicas import START_SECONDS, Replicas

SEARCH_SECONDS = 0.8


@dataclass
class Side:
    slack: StandInSlack
    model: StandInModel
    search: StandInSearch
    redis_url: str
    folder: Path
    pid: int = 0
    address: str | None = None
    """Only Copydesk listens on a port."""
    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    @property
    def log(self) -> str:
        return "\n".join(file.read_text() for file in self.folder.glob("*.log"))[-4000:]

    @property
    def cpu_seconds(self) -> float:
        """Its own and its ended children's, in user and kernel mode. Linux only."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """For work that is not timed: no model time, no search time and no rate limits."""
        before = self.model.pace, self.search.delay, self.slack.faults.rate_limits
        self.model.pace, self.search.delay, self.slack.faults.rate_limits = Pace(), 0, False
        try:
            yield
        finally:
            self.model.pace, self.search.delay, self.slack.faults.rate_limits = before


@asynccontextmanager
async def redis_server() -> AsyncIterator[tuple[str, Path]]:
    """Its address and its folder. It writes nothing to disk, whose speed is not the subject."""
    # The usual temporary folder can have too long a path for a Unix socket.
    with tempfile.TemporaryDirectory(prefix="copydesk-speed-", dir="/tmp") as folder:
        store = Store(Path(folder))
        try:
            await store.start()
            async with Redis.from_url(store.url) as redis:
                await redis.config_set("appendonly", "no")
            yield store.url, Path(folder)
        finally:
            await store.kill()


@asynccontextmanager
async def copydesk(pace: Pace, **settings: object) -> AsyncIterator[Side]:
    async with _surroundings(StandInModel(pace)) as (side, environment):
        replicas = Replicas(side.slack, environment, None, side.folder, own_log=str)
        replicas.started.append(process := Serve(replicas, settings))
        try:
            await process.start()
            side.pid, side.address = process.pid, process.address
            yield side
        finally:
            await replicas.close()


@asynccontextmanager
async def baseline(pace: Pace) -> AsyncIterator[Side]:
    async with _surroundings(BaselineModel(pace)) as (side, environment):
        variables = {**os.environ, **environment}
        with (side.folder / "baseline.log").open("w") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.speed.baseline"),
                env={name: str(value) for name, value in variables.items() if value is not None},
                cwd=side.folder,
                stdout=log,
                stderr=log,
            )
        try:
            side.pid = process.pid
            await until(side, lambda: side.slack.delivery.sockets, START_SECONDS)
            yield side
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()


async def until(side: Side, find, seconds: float = 120):
    try:
        async with asyncio.timeout(seconds):
            return await side.slack.workspace.until(find)
    except TimeoutError:
        raise RuntimeError(f"The bot did not answer in {seconds} s.\n\n{side.log}") from None


@asynccontextmanager
async def _surroundings(model: StandInModel) -> AsyncIterator[tuple[Side, dict[str, object]]]:
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        redis_url, folder = await enter(redis_server())
        scopes = MANIFEST["oauth_config"]["scopes"]["bot"]
        events = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
        slack = await enter(StandInSlack(scopes, events).running())
        slack.faults.rate_limits = True
        search = StandInSearch(sample_pages(), delay=SEARCH_SECONDS)
        environment = {
            # Real keys and addresses in the shell must not reach a bot.
            **{name: None for name in os.environ if name.startswith((*SETTING_PREFIXES, "OTEL_"))},
            # Socket Mode is the one transport that ADK's SlackRunner starts by itself.
            **slack.environment(socket_mode=True),
            "PYTHONPATH": PROJECT,
            "HOST": "127.0.0.1",
            "REDIS_URL": redis_url,
            "GOOGLE_API_KEY": "stand-in-key",
            "GOOGLE_GEMINI_BASE_URL": await enter(serving(model.app)),
            "COPYDESK_SEARCH": "tavily",
            "TAVILY_API_KEY": API_KEY,
            "TAVILY_API_URL": await enter(serving(search.app)),
        }
        yield Side(slack, model, search, redis_url, folder), environment
