"""Runs the bot for a scenario: inside the test's process, or as `copydesk serve`."""

import asyncio
import os
import signal
import socket
import sysconfig
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import aiohttp
import pytest

from agents.settings import FlowSettings
from bot.app import running
from bot.settings import BotSettings

START_SECONDS = 60


class Replicas:
    """Every copy of the bot that a test has started."""

    def __init__(self, slack, environment, monkeypatch, folder, own_log):
        self.slack = slack
        self.environment = environment
        self.monkeypatch = monkeypatch
        self.folder = folder
        self.started = []
        self._own_log = own_log
        self._first_start = asyncio.Lock()

    async def start(self, *, process=False, socket_mode=False, **settings):
        """Starts one more replica. Other keywords are environment variables for it alone."""
        if socket_mode:
            settings = {
                "SLACK_SIGNING_SECRET": None,
                **self.slack.environment(socket_mode=True),
                **settings,
            }
        replica = (Process if process else InProcess)(self, settings)
        self.started.append(replica)
        await replica.start()
        return replica

    async def ensure_started(self):
        async with self._first_start:
            if not self.started:
                await self.start()

    @property
    def log(self):
        files = sorted(self.folder.glob("serve-*.log"))
        return "\n".join([self._own_log(), *(file.read_text() for file in files)])

    async def close(self):
        await asyncio.gather(*(replica.close() for replica in self.started))


class Replica:
    def __init__(self, replicas, settings):
        self.address = None
        self._replicas = replicas
        self.settings = settings
        self._delivery = replicas.slack.delivery
        self._life = None

    async def start(self, **settings):
        self.settings |= settings
        # Replicas share this process's environment, and none may inherit another's settings.
        unset = {name: None for replica in self._replicas.started for name in replica.settings}
        environment = {**unset, **self._replicas.environment, **self.settings}
        sockets_before = set(self._delivery.sockets)
        self.address = None
        self._life = await self._launch(environment)
        with suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                while not self._life.done():
                    connected = set(self._delivery.sockets) - sockets_before
                    if await self._ready():
                        if not environment.get("SLACK_APP_TOKEN"):
                            self._delivery.addresses.append(self.address)
                            return
                        if connected:
                            return
                    await asyncio.sleep(0.01)
                await self._life
        pytest.fail(f"The bot did not become ready.\n\n{self._replicas.log}", pytrace=False)

    async def restart(self, **settings):
        """Stops it politely if it is still running. Keywords change its environment."""
        await self.stop()
        await self.start(**settings)

    async def _ended(self):
        if self.address in self._delivery.addresses:
            self._delivery.addresses.remove(self.address)
        return await self._life

    async def _ready(self):
        if self.address:
            with suppress(aiohttp.ClientError):
                async with aiohttp.request("GET", f"{self.address}/readyz") as response:
                    return response.status == 200
        return False


class InProcess(Replica):
    async def stop(self):
        self._stopping.set()
        await self._ended()

    async def close(self):
        if self._life and not self._life.done():
            await self.stop()

    async def _launch(self, environment):
        for name, value in {"PORT": 0, **environment}.items():
            if value is None:
                self._replicas.monkeypatch.delenv(name, raising=False)
            else:
                self._replicas.monkeypatch.setenv(name, str(value))
        self._stopping = asyncio.Event()
        return asyncio.create_task(self._serve(BotSettings.load(), FlowSettings.load()))

    async def _serve(self, *settings):
        # In a task of its own, since a test and its teardown run in different ones.
        async with running(*settings) as self.address:
            await self._stopping.wait()


class Process(Replica):
    def send(self, signal_number):
        if self._process.returncode is None:
            self._process.send_signal(signal_number)

    async def stop(self):
        """Sends SIGTERM and returns the exit code."""
        self.send(signal.SIGTERM)
        return await self._ended()

    async def kill(self):
        self.send(signal.SIGKILL)
        await self._ended()

    async def close(self):
        if self._life:
            await self.kill()

    async def _launch(self, environment):
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        variables = {**os.environ, **environment, "PORT": port}
        log = self._replicas.folder / f"serve-{self._replicas.started.index(self)}.log"
        with log.open("a") as output:
            self._process = await asyncio.create_subprocess_exec(
                Path(sysconfig.get_path("scripts"), "copydesk"),
                "serve",
                env={name: str(value) for name, value in variables.items() if value is not None},
                cwd=self._replicas.folder,
                stdout=output,
                stderr=output,
            )
        return asyncio.create_task(self._process.wait())


def _own_ports():
    """Ports below those that the system gives out unasked, and apart from other test workers'."""
    first = 20_000 + 500 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(first, first + 500)
    return islice(cycle(ports), os.getpid() % len(ports), None)


_PORTS = _own_ports()


def free_port():
    """A port that will still be free when a process, seconds later, listens on it."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := next(_PORTS)))
            return port
