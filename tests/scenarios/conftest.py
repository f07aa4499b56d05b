import asyncio
from functools import partial
from pathlib import Path

import pytest
import structlog
import yaml

from bot.sandbox.model import StandInModel
from bot.sandbox.search import StandInSearch, sample_pages
from bot.sandbox.serving import serving
from bot.sandbox.slack import StandInSlack
from bot.store.queue.lanes import BUSY
from tests.scenarios.replicas import Replicas
from tests.scenarios.thread import Thread

PROJECT = Path(__file__).parents[2]
MANIFEST = yaml.safe_load((PROJECT / "manifest.yml").read_text())


@pytest.fixture
async def slack():
    """Grants only what the manifest asks for, so that a missing scope or event fails a test."""
    scopes = MANIFEST["oauth_config"]["scopes"]["bot"]
    events = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
    async with StandInSlack(scopes, events).running() as slack:
        yield slack


@pytest.fixture
def model():
    return StandInModel()


@pytest.fixture
async def environment(slack, model, redis_url, tmp_path):
    """The bot's settings. Change them before it starts; None unsets one."""
    async with serving(model.app) as model_url:
        yield {
            **slack.environment(),
            "HOST": "127.0.0.1",
            "REDIS_URL": redis_url,
            "COPYDESK_DATA_DIR": str(tmp_path / "data"),
            "GOOGLE_API_KEY": "stand-in-key",
            "GOOGLE_GEMINI_BASE_URL": model_url,
            "COPYDESK_SEARCH": "none",
            "COPYDESK_LIBRARY": str(PROJECT / "bot/sandbox/pages"),
        }


@pytest.fixture
async def search(environment):
    search = StandInSearch(sample_pages())
    async with serving(search.app) as url:
        environment.update(
            COPYDESK_SEARCH="tavily", TAVILY_API_URL=url, TAVILY_API_KEY=search.api_key
        )
        yield search


@pytest.fixture
async def replicas(slack, environment, monkeypatch, tmp_path, caplog):
    details = [structlog.contextvars.merge_contextvars, structlog.processors.format_exc_info]
    with structlog.testing.capture_logs(details) as entries:
        replicas = Replicas(
            slack,
            environment,
            monkeypatch,
            tmp_path,
            own_log=lambda: "\n".join([*map(structlog_line, entries), caplog.text]),
        )
        try:
            yield replicas
        finally:
            await replicas.close()


def structlog_line(entry):
    return " ".join(f"{key}={value}" for key, value in entry.items())


@pytest.fixture
async def bot(replicas):
    return await replicas.start()


@pytest.fixture
def editor(slack):
    return slack.workspace.add_person("Editor")


@pytest.fixture
def colleague(slack):
    return slack.workspace.add_person("Colleague")


@pytest.fixture
def outsider(slack, channel):
    """Someone of another organisation, with whom the channel is now shared."""
    person = slack.workspace.add_person("Outsider", outsider=True)
    channel.members.add(person)
    channel.shared = True
    return person


@pytest.fixture
def guest(slack, channel):
    person = slack.workspace.add_person("Guest", guest=True)
    channel.members.add(person)
    return person


@pytest.fixture
def channel(slack, editor, colleague):
    return slack.workspace.add_channel("editorial", editor, colleague)


@pytest.fixture
def new_thread(slack, replicas, editor, channel):
    """Makes further threads. Pass `channel=` or `editor=` to change where and whose."""
    return partial(Thread, slack, replicas, editor=editor, channel=channel)


@pytest.fixture
def thread(new_thread):
    """Its first message starts the bot in this process, unless the test has started one."""
    return new_thread()


@pytest.fixture
def idle(slack, redis):
    """Waits until every event has been delivered and every lane is empty."""

    async def idle():
        async with asyncio.timeout(20):
            await slack.delivery.settled()
            while await redis.exists(BUSY):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    return idle
