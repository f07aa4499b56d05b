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

from agents.errors import SetupError
from bot.store.connection import connect
from bot.store.embedded import _find_program, embedded_store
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
        process.kill()
        await process.wait()


async def test_the_procfile_receives_in_one_process_and_works_in_another(
    slack, environment, replicas, thread, tmp_path, monkeypatch
):
    monkeypatch.setattr(replicas, "ensure_started", lambda: asyncio.sleep(0))
    receiver = {name: environment[name] for name in (*slack.environment(), "REDIS_URL")}
    receiver["PYTHONPROFILEIMPORTTIME"] = "1"
    worker = environment | {"SLACK_SIGNING_SECRET": ""}
    async with from_the_procfile("web", receiver, tmp_path / "web.log") as address:
        slack.delivery.addresses.append(address)
        await thread.mention()
        await slack.delivery.settled()
        assert all(attempt.acknowledged for attempt in slack.delivery.attempts)
        assert thread.posts == []

        async with from_the_procfile("worker", worker, tmp_path / "serve-worker.log") as working:
            await thread.gate()
            await thread.reach_signoff()
            async with aiohttp.request("POST", f"{working}/slack/events") as response:
                assert response.status == 404

    imported = (tmp_path / "web.log").read_text()
    assert ("slack_bolt" in imported, "google.adk" in imported) == (True, False)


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


async def test_redis_over_tls_is_verified_and_its_loss_shows_in_readyz(replicas, thread, tmp_path):
    write_certificate(pem := tmp_path / "redis.pem")
    port = free_port()
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    options += " --tls-cert-file redis.pem --tls-key-file redis.pem"
    server = await asyncio.create_subprocess_exec(
        _find_program(), *options.split(), cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        await server.stdout.readuntil(b"Ready to accept")
        with pytest.raises(SetupError, match="does not answer"):
            async with connect(f"rediss://127.0.0.1:{port}"):
                pass
        bot = await replicas.start(REDIS_URL=f"rediss://127.0.0.1:{port}?ssl_ca_certs={pem}")
        await thread.reach_research()
        receiver = await replicas.start(**bot.settings, COPYDESK_ONLY="receive")
        await bot.stop()
    finally:
        server.kill()
        await server.wait()

    assert await until_probe(receiver.address, "not ready: redis") == 503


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
