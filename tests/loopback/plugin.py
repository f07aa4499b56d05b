"""Fails each test during which a connection or look-up was refused, even if nobody noticed."""

import os
import tempfile
from pathlib import Path

import pytest

from tests.loopback.sitecustomize import RECORD

_FILE = pytest.StashKey[Path]()


def pytest_configure(config):
    folder, patch = tempfile.TemporaryDirectory(prefix="copydesk-loopback-"), pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    config.stash[_FILE] = Path(folder.name, "refused")
    patch.setenv(RECORD, str(config.stash[_FILE]))
    patch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    # A proxy on loopback would carry a request outside unseen.
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        patch.delenv(name)


@pytest.fixture(autouse=True)
def a_real_model_may_be_elsewhere(request, monkeypatch):
    if request.node.get_closest_marker("small_model"):
        monkeypatch.delenv(RECORD)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    finally:
        if (record := item.config.stash[_FILE]).exists():
            refused = record.read_text()
            record.unlink()
            pytest.fail(f"This test tried to leave loopback:\n{refused}", pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    return (yield from pytest_runtest_call(item))
