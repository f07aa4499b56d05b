"""The guard is set off with `sys.audit`, so nothing here opens a socket or looks a name up."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.loopback.sitecustomize import RECORD

SWALLOWED = """
import contextlib, subprocess, sys
import pytest

CONNECT = "import sys; sys.audit('socket.connect', None, ('192.0.2.1', 443))"

def test_here():
    with contextlib.suppress(Exception):
        exec(CONNECT)

def test_in_a_child():
    subprocess.run([sys.executable, "-c", CONNECT])

@pytest.fixture
def leaves_late():
    yield
    test_here()

def test_in_teardown(leaves_late):
    pass

def test_innocent():
    pass
"""


@pytest.mark.parametrize(
    ("event", "arguments", "refused"),
    [
        ("connect", (None, ("127.0.0.2", 80)), False),
        ("connect", (None, ("::ffff:127.0.0.1", 80, 0, 0)), False),
        ("connect", (None, "/tmp/redis.sock"), False),
        ("connect", (None, ("192.0.2.1", 80)), True),
        ("connect", (None, ("2001:db8::1", 80, 0, 0)), True),
        ("connect", (None, ("outside.example", 80)), True),
        ("sendto", (None, ("192.0.2.1", 53)), True),
        ("sendmsg", (None, None), False),
        ("getaddrinfo", ("localhost", 80, 0, 0, 0), False),
        ("getaddrinfo", ("192.0.2.1", 80, 0, 0, 0), False),
        ("getaddrinfo", (b"outside.example", 80, 0, 0, 0), True),
        ("gethostbyname", ("outside.example",), True),
        ("gethostbyaddr", ("192.0.2.1",), True),
        ("getnameinfo", (("192.0.2.1", 80),), True),
    ],
)
def test_only_what_leaves_loopback_is_refused(event, arguments, refused, monkeypatch, tmp_path):
    monkeypatch.setenv(RECORD, str(tmp_path / "refused"))
    went_on = False

    with suppress(PermissionError):
        sys.audit(f"socket.{event}", *arguments)
        went_on = True

    assert (went_on, (tmp_path / "refused").exists()) == (not refused, refused)


def test_a_test_fails_even_if_the_error_is_swallowed(tmp_path):
    (tmp_path / "test_swallowed.py").write_text(SWALLOWED)
    alone = {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = sys.executable, "-m", "pytest", "-p", "tests.loopback.plugin"

    run = subprocess.run(
        command, cwd=tmp_path, env=os.environ | alone, capture_output=True, text=True
    )

    assert "2 failed, 2 passed, 1 error" in run.stdout
    assert "192.0.2.1" in run.stdout
