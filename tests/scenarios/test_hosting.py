"""The bot as a host runs it: its processes, its store and its probes."""

import asyncio
import ipaddress
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import aiohttp
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from redis.asyncio import Redis

from agents.errors import SetupError
from bot.slack.delivery import updates
from bot.store.connection import connect
from bot.store.embedded import _find_program, embedded_store
from bot.store.queue import jobs
from tests.scenarios.replicas import free_port

PROJECT = Path(__file__).parents[2]


async def until_probe(address, answer):
    async with asyncio.timeout(60):
        while True:
            with suppress(aiohttp.ClientError):
                async with aiohttp.request("GET", f"{address}/readyz") as response:
                    if await response.text() == answer:
                        return response.status
            await asyncio.sleep(0.05)


@asynccontextmanager
async def from_the_procfile(kind, settings, log):
    commands = dict(line.split(": ") for line in (PROJECT / "Procfile").read_text().splitlines())
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    port = free_port()
    variables = os.environ | settings | {"PORT": str(port), "PATH": path}
    with log.open("w") as output:
        process = await asyncio.create_subprocess_shell(
            f"exec {commands[kind]}", env=variables, cwd=PROJECT, stderr=output
        )
    try:
        await until_probe(f"http://127.0.0.1:{port}", "ok")
        yield f"http://127.0.0.1:{port}"
    finally:
        assert process.returncode is None, log.read_text()[-2000:]
        process.kill()
        await process.wait()


def write_certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    day = timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = unsigned.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(certificate.public_bytes(pem) + private)


@asynccontextmanager
async def tls_redis(folder, options=""):
    """Yields the address of a Redis whose certificate, redis.pem in the folder, is self-signed."""
    write_certificate(folder / "redis.pem")
    port = free_port()
    options += f" --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    options += " --tls-cert-file redis.pem --tls-key-file redis.pem"
    server = await asyncio.create_subprocess_exec(
        _find_program(), *options.split(), cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    try:
        await server.stdout.readuntil(b"Ready to accept")
        yield f"rediss://127.0.0.1:{port}"
    finally:
        server.kill()
        await server.wait()


@pytest.fixture
async def small_redis(environment, tmp_path):
    """Points the bot at a Redis with the limits of Heroku's smallest, and returns a client."""
    async with (
        tls_redis(tmp_path, "--maxclients 20 --maxmemory 25mb") as url,
        connect(f"{url}?ssl_cert_reqs=none", 1) as client,
    ):
        environment |= {"REDIS_URL": url, "COPYDESK_REDIS_VERIFY": "false"}
        yield client


async def test_the_procfile_receives_in_one_process_and_works_in_another_on_a_small_redis(
    slack, environment, small_redis, replicas, new_thread, tmp_path, monkeypatch
):
    monkeypatch.setattr(replicas, "ensure_started", lambda: asyncio.sleep(0))
    needed = (*slack.environment(), "REDIS_URL", "COPYDESK_REDIS_VERIFY")
    receiver = {name: environment[name] for name in needed} | {"PYTHONPROFILEIMPORTTIME": "1"}
    worker = environment | {"SLACK_SIGNING_SECRET": ""}
    threads = [new_thread() for _ in range(12)]
    async with from_the_procfile("web", receiver, tmp_path / "web.log") as address:
        slack.delivery.addresses.append(address)
        await asyncio.gather(*(thread.mention() for thread in threads))
        await slack.delivery.settled()
        assert all(attempt.acknowledged for attempt in slack.delivery.attempts)
        assert not any(thread.posts for thread in threads)

        async with from_the_procfile("worker", worker, tmp_path / "serve-worker.log") as working:
            await asyncio.gather(*(thread.gate() for thread in threads))
            await threads[0].reach_signoff()
            async with aiohttp.request("POST", f"{working}/slack/events") as response:
                assert response.status == 404

    assert (await small_redis.info())["rejected_connections"] == 0
    imported = (tmp_path / "web.log").read_text()
    assert ("slack_bolt" in imported, "google.adk" in imported) == (True, False)


async def test_redis_over_tls_is_verified_and_its_loss_shows_in_readyz(replicas, thread, tmp_path):
    async with tls_redis(tmp_path) as url:
        with pytest.raises(SetupError, match=r"not trusted \(self.signed.*REDIS_VERIFY=false"):
            await replicas.start(REDIS_URL=url)
        bot = await replicas.start(REDIS_URL=url, COPYDESK_REDIS_CA_FILE=tmp_path / "redis.pem")
        await thread.reach_research()
        receiver = await replicas.start(
            REDIS_URL=f"{url}?ssl_ca_certs={tmp_path / 'redis.pem'}", COPYDESK_ONLY="receive"
        )
        await bot.stop()

    assert await until_probe(receiver.address, "not ready: redis") == 503


@pytest.mark.parametrize("has_slots", [True, False])
async def test_a_redis_cluster_is_refused_at_start_up(replicas, tmp_path, has_slots):
    async with tls_redis(tmp_path, f"--cluster-enabled yes --cluster-port {free_port()}") as url:
        if has_slots:
            async with Redis.from_url(url, ssl_cert_reqs="none") as node:
                await node.execute_command("CLUSTER", "ADDSLOTS", *range(16384))
        with pytest.raises(SetupError, match="names a Redis Cluster"):
            await replicas.start(REDIS_URL=url, COPYDESK_REDIS_VERIFY=False)


async def test_a_full_redis_shows_in_readyz_and_no_mention_is_acknowledged_until_it_has_room(
    slack, small_redis, replicas, thread
):
    bot = await replicas.start()
    slack.delivery.retry_delays = (0.1,) * 100
    await small_redis.config_set("maxmemory", 1)

    assert await until_probe(bot.address, "not ready: redis") == 503
    await thread.mention("")
    assert {attempt.acknowledged for attempt in slack.delivery.attempts} == {False}

    await small_redis.config_set("maxmemory", "25mb")
    assert await until_probe(bot.address, "ok") == 200
    assert "Mention me with a topic" in (await thread.reply()).text


async def test_an_idle_bot_makes_under_two_commands_a_second_and_a_mention_wakes_it(
    slack, small_redis, replicas, new_thread, monkeypatch
):
    # Our clocks run ten times as fast, and each sweep's HSCAN is a tick of them.
    seconds_a_sweep = jobs.SWEEP_SECONDS
    monkeypatch.setattr(jobs, "SWEEP_SECONDS", seconds_a_sweep / 10)
    for name in ("_LOOK_SECONDS", "_SECOND_TRY_SECONDS"):
        monkeypatch.setattr(updates, name, getattr(updates, name) / 10)
    await replicas.start()
    first, second = new_thread(), new_thread()
    await first.mention("")
    await first.reply()

    async def commands_a_second(sweeps=4):
        await small_redis.config_resetstat()
        calls = {}
        while calls.get("hscan", 0) < sweeps:
            await asyncio.sleep(0.02)
            stats = await small_redis.info("commandstats")
            calls = {name.removeprefix("cmdstat_"): each["calls"] for name, each in stats.items()}
        return (sum(calls.values()) - calls["info"] - 1) / (sweeps * seconds_a_sweep)

    async with asyncio.timeout(20):
        while await commands_a_second() >= 2:
            pass

    # No sweep can find the mention, and the host has closed the idle connections.
    await small_redis.execute_command("ACL SETUSER default -hscan")
    await small_redis.client_kill_filter(_type="normal", skipme=True)
    await second.mention("")
    assert "Mention me with a topic" in (await second.reply()).text
    assert all(attempt.acknowledged for attempt in slack.delivery.attempts)


async def test_a_revoked_token_shows_in_readyz(slack, bot, monkeypatch):
    monkeypatch.setattr("bot.monitoring.readiness._SLACK_ANSWER_LASTS_SECONDS", 0)
    slack.faults.token_revoked = True
    assert await until_probe(bot.address, "not ready: slack") == 503

    slack.faults.token_revoked = False
    assert await until_probe(bot.address, "ok") == 200


@pytest.mark.parametrize(("variable", "host"), [("DYNO", "Heroku"), ("K_SERVICE", "Cloud Run")])
async def test_a_disk_that_does_not_last_is_refused(replicas, tmp_path, variable, host):
    with pytest.raises(SetupError, match=f"On {host} .* set REDIS_URL"):
        await replicas.start(REDIS_URL=None, **{variable: "web.1"})

    assert not (tmp_path / "data").exists()


async def test_an_acknowledged_request_survives_a_kill_of_the_embedded_store(
    slack, replicas, thread, tmp_path
):
    await replicas.start(REDIS_URL=None, COPYDESK_ONLY="receive")
    async with embedded_store(tmp_path / "data") as url, connect(url) as client:
        server = (await client.info())["process_id"]
    await thread.mention()
    await slack.delivery.settled()
    assert all(attempt.acknowledged for attempt in slack.delivery.attempts)

    os.kill(server, signal.SIGKILL)
    await replicas.start(REDIS_URL=None)

    await thread.gate()
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "data").rglob("*")} == {0}
