import asyncio
import os
import signal
import sys
import traceback
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError
from tenacity import retry, stop_after_delay, wait_fixed

from agents.errors import SetupError
from bot.store.connection import POOL_SIZE, connect
from bot.store.embedded import embedded_store

USER = """
import asyncio, pathlib, sys
from bot.store.connection import connect
from bot.store.embedded import embedded_store

async def main():
    async with embedded_store(pathlib.Path(sys.argv[1])) as url, connect(url) as client:
        print((await client.info())["process_id"], flush=True)
        await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""
ROOT = Path(__file__).parents[3]


async def start_user(folder):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", USER, folder, stdin=pipe, stdout=pipe, cwd=ROOT
    )
    return process, int(await process.stdout.readline())


@retry(stop=stop_after_delay(30), wait=wait_fixed(0.02), reraise=True)
async def server_id(url, other_than=None):
    async with connect(url) as client:
        found = (await client.info())["process_id"]
    assert found != other_than
    return found


async def assert_stopped(url):
    with pytest.raises(SetupError, match="does not answer"):
        async with connect(url):
            pass


@pytest.mark.parametrize("name", ["data", "a b?#%", "長い" * 30])
async def test_data_outlives_a_restart_and_is_private(tmp_path, name):
    async with embedded_store(tmp_path / name) as url, connect(url) as client:
        await client.set("draft", "v1")
        assert await client.config_get("port", "appendfsync") == {
            "port": "0",
            "appendfsync": "always",
        }
        assert {path.stat().st_mode & 0o077 for path in (tmp_path / name).rglob("*")} == {0}
    await assert_stopped(url)

    async with embedded_store(tmp_path / name) as url, connect(url) as client:
        assert await client.get("draft") == b"v1"


async def test_processes_share_one_server_until_the_last_leaves(tmp_path):
    users = await asyncio.gather(start_user(tmp_path), start_user(tmp_path))
    async with embedded_store(tmp_path) as url:
        for process, _ in users:
            await process.communicate(b"")
        assert {server for _, server in users} == {await server_id(url)}
    await assert_stopped(url)


async def test_the_server_of_a_killed_process_is_adopted(tmp_path):
    process, server = await start_user(tmp_path)
    process.kill()
    await process.wait()

    async with embedded_store(tmp_path) as url:
        assert await server_id(url) == server
    await assert_stopped(url)


async def test_a_killed_server_comes_back_for_the_same_client(tmp_path):
    async with embedded_store(tmp_path) as url, connect(url) as client:
        await client.set("draft", "v1")
        first = await server_id(url)

        os.kill(first, signal.SIGKILL)
        await server_id(url, other_than=first)

        assert await client.get("draft") == b"v1"


async def test_damaged_data_stops_start_up_and_is_kept(tmp_path):
    async with embedded_store(tmp_path) as url, connect(url) as client:
        await client.set("draft", "v1")
    journal = max(tmp_path.rglob("*.aof"))
    journal.write_text("damaged\r\n")

    with pytest.raises(SetupError, match=r"server\.log"):
        async with embedded_store(tmp_path):
            pass
    assert journal.read_bytes() == b"damaged\r\n"


async def test_a_missing_server_is_answered_with_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(tmp_path))
    with pytest.raises(SetupError, match=r"install .*redis"):
        async with embedded_store(tmp_path):
            pass


async def test_an_unusable_data_folder_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="COPYDESK_DATA_DIR"):
        async with embedded_store(tmp_path / "file"):
            pass


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{password}", "not a Redis address"),
        ("redis://:{password}/x@", "not a Redis address"),
        ("redis://[{password}", "not a Redis address"),
        ("unix://{socket}?{password}=1", "not a Redis address"),
        ("unix://:{password}@{socket}.missing", "does not answer"),
        ("unix://editor:{password}@{socket}", "user name or password"),
        ("unix://{socket}?db=99", "database number"),
    ],
)
async def test_a_bad_address_is_explained_without_its_password(redis_url, template, cause):
    password = "hunter2"
    with pytest.raises(SetupError, match=cause) as raised:
        async with connect(template.format(password=password, socket=redis_url[len("unix://") :])):
            pass
    assert "REDIS_URL" in str(raised.value)
    assert password not in "".join(traceback.format_exception(raised.value))


async def test_commands_past_the_pool_size_wait_their_turn(redis):
    counts = await asyncio.gather(*(redis.incr("count") for _ in range(POOL_SIZE * 3)))
    assert max(counts) == POOL_SIZE * 3


async def test_a_write_whose_reply_is_lost_is_not_sent_again(redis, redis_url):
    async def relay(reader, writer):
        async with AsyncExitStack() as stack:
            replies, commands = await asyncio.open_unix_connection(redis_url[len("unix://") :])
            stack.callback(writer.close)
            stack.callback(commands.close)
            while command := await reader.read(65536):
                commands.write(command)
                reply = await replies.read(65536)
                if b"INCR" in command:
                    return
                writer.write(reply)

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with connect(f"redis://127.0.0.1:{port}/0") as client:
            with pytest.raises(RedisConnectionError):
                await client.incr("count")

    assert await redis.get("count") == b"1"
