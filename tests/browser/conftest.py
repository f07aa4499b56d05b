import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NO_BROWSER = (
    "These tests need Chromium. Install it, as with `sudo apt-get install chromium`, "
    "or set CHROMIUM to the path of Chromium or Chrome."
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def trying(folder, *options, **environment):
    """Runs `copydesk try` with its temporary files in `folder`, and ends it with Ctrl-C."""
    command = [sys.executable, "-m", "bot", "try", "--no-browser", *options]
    environment = os.environ | {"TMPDIR": str(folder)} | environment
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert list(folder.iterdir()) == []


@pytest.fixture(scope="module")
def chromium():
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found and os.environ.get("CI") == "true":
        pytest.fail(NO_BROWSER, pytrace=False)
    return found or pytest.skip(NO_BROWSER)


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """The operator's own store and workspace are set, and would fail if they were used."""
    own = tmp_path_factory.mktemp("operator")
    theirs = {
        "REDIS_URL": f"unix://{own}/absent.sock",
        "COPYDESK_DATA_DIR": str(own / "data"),
        "SLACK_BOT_TOKEN": "xoxb-the-operators",
        "COPYDESK_APPROVERS": "U0SOMEONEELSE",
    }
    with trying(tmp_path_factory.mktemp("try"), **theirs) as address:
        yield address
    assert list(own.iterdir()) == []


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser(chromium):
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, address):
    """Fails a test in which the page asks for anything from elsewhere, or a script fails."""
    page, faults = await browser.new_page(), []
    page.on("request", lambda it: it.url.startswith(f"{address}/") or faults.append(it.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda it: "Content Security" in it.text and faults.append(it.text))
    await page.goto(address)
    await expect(page.get_by_role("heading", name="# editorial")).to_be_visible()
    yield page
    await page.close()
    assert faults == []
