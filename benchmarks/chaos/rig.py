"""A Redis, the stand-ins and some `copydesk serve` processes, in a folder of their own."""

import asyncio
import os
import signal
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.sandbox.model import StandInModel
from bot.sandbox.serving import serving
from bot.sandbox.slack import StandInSlack
from bot.store.connection import connect
from tests.conftest import SETTING_PREFIXES
from tests.scenarios.conftest import MANIFEST, PROJECT
from tests.scenarios.replicas import Process, Replicas, free_port

START_SECONDS = 30


def clean_up_on_sigterm() -> None:
    """Ends as Ctrl-C does, so that no replica outlives the run."""
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))


class Store:
    """A Redis that has each write on disk before it answers."""

    def __init__(self, folder: Path) -> None:
        self.url = f"unix://{folder}/redis.sock"
        self._folder = folder

    async def start(self) -> None:
        self._server = await asyncio.create_subprocess_exec(
            *("redis-server", "--port", "0", "--unixsocket", self._folder / "redis.sock"),
            *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
            cwd=self._folder,
            stdout=asyncio.subprocess.DEVNULL,
        )
        async with asyncio.timeout(START_SECONDS), Redis.from_url(self.url) as client:
            while True:
                with suppress(RedisError):
                    await client.dbsize()
                    return
                await asyncio.sleep(0.02)

    async def kill(self) -> None:
        if self._server.returncode is None:
            self._server.kill()
        await self._server.wait()


class Serve(Process):
    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def revive(self) -> None:
        """Keeps trying, as a supervisor does: the bot will not start without Redis and Slack."""
        while True:
            with suppress(pytest.fail.Exception):
                return await self.start()
            await self.kill()


class ServeWithoutDeduplication(Serve):
    async def _launch(self, environment):
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        variables = {**os.environ, **environment, "PORT": port}
        with (self._replicas.folder / "serve-broken.log").open("a") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.chaos.without_deduplication", "serve"),
                env={name: str(value) for name, value in variables.items() if value is not None},
                cwd=self._replicas.folder,
                stdout=log,
                stderr=log,
            )
        return asyncio.create_task(self._process.wait())


@dataclass(frozen=True)
class Rig:
    slack: StandInSlack
    model: StandInModel
    store: Store
    redis: Redis
    replicas: Replicas


@asynccontextmanager
async def running(
    processes: int, serve: type[Serve] = Serve, **settings: object
) -> AsyncIterator[Rig]:
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        # The usual temporary folder can have too long a path for a Unix socket.
        temporary = tempfile.TemporaryDirectory(prefix="copydesk-chaos-", dir="/tmp")
        folder = Path(stack.enter_context(temporary))
        store, model = Store(folder), StandInModel()
        await store.start()
        stack.push_async_callback(store.kill)
        scopes = MANIFEST["oauth_config"]["scopes"]["bot"]
        events = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
        slack = await enter(StandInSlack(scopes, events).running())
        environment = {
            # Real keys and addresses in the shell must not reach the bot.
            **{name: None for name in os.environ if name.startswith((*SETTING_PREFIXES, "OTEL_"))},
            **slack.environment(),
            # The bot is the one beside this file, whichever is installed.
            "PYTHONPATH": os.pathsep.join([str(PROJECT), os.environ.get("PYTHONPATH", "")]),
            "HOST": "127.0.0.1",
            "REDIS_URL": store.url,
            "GOOGLE_API_KEY": "stand-in-key",
            "GOOGLE_GEMINI_BASE_URL": await enter(serving(model.app)),
            "COPYDESK_SEARCH": "none",
            "COPYDESK_LIBRARY": PROJECT / "bot/sandbox/pages",
            # The default would stop a long run after some 500 threads.
            "COPYDESK_DAILY_BUDGET": 10**12,
            **settings,
        }
        replicas = Replicas(slack, environment, None, folder, own_log=str)
        stack.push_async_callback(replicas.close)
        replicas.started += [serve(replicas, {}) for _ in range(processes)]
        async with asyncio.TaskGroup() as starts:
            for replica in replicas.started:
                starts.create_task(replica.start())
        yield Rig(slack, model, store, await enter(connect(store.url)), replicas)
