"""Redis restarts, stalls or loses a reply in the middle of a turn."""

import asyncio
import shutil
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store import connection
from bot.store.keys import key

LEASE_SECONDS = 0.5


class Server:
    """A Redis that this test may break. It keeps its data, and not its scripts."""

    def __init__(self, folder):
        self.socket = Path(folder, "redis.sock")

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            shutil.which("redis-server") or "valkey-server",
            *("--port", "0", "--unixsocket", self.socket, "--save", ""),
            *("--appendonly", "yes", "--appendfsync", "no"),
            cwd=self.socket.parent,
            stdout=asyncio.subprocess.DEVNULL,
        )
        async with Redis(unix_socket_path=str(self.socket), retry=None) as client:
            while True:
                with suppress(RedisError):
                    return await client.ping()
                await asyncio.sleep(0.01)

    async def kill(self):
        self.process.kill()
        await self.process.wait()


@pytest.fixture
async def server():
    with tempfile.TemporaryDirectory(prefix="copydesk-test-", dir="/tmp") as folder:
        server = Server(folder)
        await server.start()
        yield server
        await server.kill()


@pytest.fixture
def redis_url(server):
    return f"unix://{server.socket}"


@pytest.fixture(autouse=True)
def quick(environment, monkeypatch):
    environment["COPYDESK_LEASE_SECONDS"] = LEASE_SECONDS
    monkeypatch.setattr(connection, "RECONNECT_SECONDS", 0.02)


async def test_after_a_restart_a_turn_resumes_and_new_work_does_not_wait_for_it(
    server, new_thread, model, replicas, environment
):
    environment["COPYDESK_LEASE_SECONDS"] = 3600  # Nothing may wait for a lease to end.
    slow, interrupted, later = new_thread(), new_thread(), new_thread()
    releases = [model.hold("plan", when=topic, times=9) for topic in ("slow", "broken")]
    await slow.mention("How do slow harbours schedule pilots?")
    await interrupted.mention("How do broken harbours schedule pilots?")
    await slow.until(lambda: len(model.calls_to("plan")) == 2)

    await server.kill()
    releases[1].set()
    await slow.until(lambda: "waiting for Redis" in replicas.log)
    await server.start()

    await interrupted.gate()
    await later.reach_research()
    releases[0].set()
    await slow.gate()
    assert [thread.kinds for thread in (slow, interrupted, later)] == [["research"]] * 3
    assert "crashed" not in replicas.log


async def test_stalls_longer_than_the_lease_count_as_no_crash(
    server, thread, model, replicas, redis
):
    for _ in range(2):
        await replicas.start()
    release = model.hold("plan", times=9)
    await thread.mention()
    await thread.button("stop")

    for _ in range(2):
        server.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(1.5 * LEASE_SECONDS)
        server.process.send_signal(signal.SIGCONT)
        await redis.ping()

    async with asyncio.timeout(thread.timeout):
        while set(await redis.hmget(key("hold", thread.id), "crashes", "deaths")) - {None, b"0"}:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    release.set()
    await thread.gate()
    assert (thread.kinds, len(thread.cards)) == (["research"], 1)


async def test_the_first_reply_to_every_kind_of_command_is_lost(
    server, thread, replicas, slack, idle
):
    lost, armed = set(), False

    async def relay(from_bot, to_bot):
        from_redis, to_redis = await asyncio.open_unix_connection(server.socket)
        kind = None

        async def ask():
            nonlocal kind
            while data := await from_bot.read(2**20):
                if data.startswith(b"*"):
                    words = data.split(b"\r\n")
                    kind = words[4] if words[2] == b"EVALSHA" else words[2]
                to_redis.write(data)
            to_redis.close()

        asking = asyncio.create_task(ask())
        while data := await from_redis.read(2**20):
            if armed and kind not in lost and not data.startswith(b"-"):
                lost.add(kind)
                break
            to_bot.write(data)
        asking.cancel()
        to_bot.close()
        to_redis.close()

    slack.delivery.retry_delays = (0, 0.1, 0.1, 1)
    lossy = server.socket.with_name("lossy.sock")
    async with await asyncio.start_unix_server(relay, lossy):
        bot = await replicas.start(REDIS_URL=f"unix://{lossy}")
        armed = True
        await thread.reach_research()
        await thread.gate(after=await thread.say("yes"))
        await thread.say("approved")
        await thread.until(lambda: thread.files)
        await idle()
        armed = False
        await bot.stop()

    assert len(lost) > 20
    assert thread.kinds == ["research", "draft", "review", "signoff"]
    assert (len(thread.cards), len(thread.files)) == (2, 1)
    assert "crashed" not in replicas.log
