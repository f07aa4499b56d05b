import gc
import logging
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import certifi
import pytest
from hypothesis import HealthCheck, settings
from redis import Redis
from redis.exceptions import ConnectionError as RedisConnectionError
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from agents.runtime.runner import FlowRunner
from bot.store.connection import connect

pytest_plugins = ["tests.loopback.plugin", "tests.gitea", "tests.wordpress.plugin"]

SETTING_PREFIXES = (
    "COPYDESK_",
    "SLACK_",
    "GOOGLE_",
    "GEMINI_",
    "TAVILY_",
    "OPENAI_",
    "SEARXNG_",
    "OTEL_",
)
SETTING_NAMES = ("REDIS_URL", "HOST", "PORT")

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


def pytest_configure():
    """The collector is set as in `copydesk serve`. By default it takes a fifth of the CPU."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """Two more than the cores, since scenarios spend much of their time waiting."""
    return os.cpu_count() + 2


@pytest.fixture(autouse=True, scope="session")
def without_the_developers_settings():
    """Session-wide, so that fixtures of any scope start without real keys too."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(SETTING_PREFIXES) or name in SETTING_NAMES:
                patch.delenv(name)
        yield


@pytest.fixture(autouse=True, scope="session")
def one_trusted_certificate(tmp_path_factory):
    """No test needs the public authorities, and each Gemini client takes 0.1 s to load them."""
    first, end, _ = Path(certifi.where()).read_text().partition("-----END CERTIFICATE-----")
    file = tmp_path_factory.mktemp("trusted") / "one.pem"
    file.write_text(f"{first}{end}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(file))
        yield


@pytest.fixture(scope="session")
def redis_server():
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        pytest.fail("These tests need redis-server. `make test` installs it.", pytrace=False)
    # pytest's own temporary paths can be too long for a Unix socket.
    with tempfile.TemporaryDirectory(prefix="copydesk-test-", dir="/tmp") as folder:
        socket = Path(folder, "redis.sock")
        command = [program, "--port", "0", "--unixsocket", socket, "--save", ""]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                with Redis.from_url(f"unix://{socket}") as client:
                    Retrying(
                        retry=retry_if_exception_type(RedisConnectionError),
                        wait=wait_fixed(0.01),
                        stop=stop_after_delay(30),
                    )(client.ping)
                yield f"unix://{socket}"
            finally:
                server.kill()


@pytest.fixture
def redis_url(redis_server):
    with Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server


@pytest.fixture
async def redis(redis_url):
    async with connect(redis_url) as client:
        yield client


@pytest.fixture(autouse=True)
def logging_left_on():
    """`copydesk doctor` turns logging off for its process, which here is every later test's too."""
    yield
    logging.disable(logging.NOTSET)


@pytest.fixture
def requests(monkeypatch):
    """Every request that reaches the flow."""
    sent, take_turn = [], FlowRunner.take_turn

    def recorded(runner, thread, request, controls):
        sent.append(request)
        return take_turn(runner, thread, request, controls)

    monkeypatch.setattr(FlowRunner, "take_turn", recorded)
    return sent
