from contextlib import AsyncExitStack

import pytest
from google.adk.artifacts import InMemoryArtifactService
from google.adk.sessions import InMemorySessionService

from agents.runtime.runner import FlowRunner
from agents.settings import FlowSettings
from bot.sandbox.model import StandInModel
from bot.sandbox.search import SAMPLE_PAGES, StandInSearch, sample_pages
from bot.sandbox.serving import serving
from tests.agents.conversation import Conversation


@pytest.fixture
async def model(monkeypatch):
    model = StandInModel()
    async with serving(model.app) as url:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", url)
        monkeypatch.setenv("GOOGLE_API_KEY", "stand-in")
        yield model


@pytest.fixture
async def web(monkeypatch):
    search = StandInSearch(sample_pages())
    async with serving(search.app) as url:
        monkeypatch.setenv("COPYDESK_SEARCH", "tavily")
        monkeypatch.setenv("TAVILY_API_KEY", search.api_key)
        monkeypatch.setenv("TAVILY_API_URL", url)
        yield search


@pytest.fixture
async def open_thread(model):
    """Starts a conversation with the flow, under these settings."""
    async with AsyncExitStack() as stack:

        async def open_thread(destinations=None, **settings):
            stores = InMemorySessionService(), InMemoryArtifactService()
            runner = FlowRunner.open(
                FlowSettings.load(**settings), *stores, destinations=destinations
            )
            return Conversation(await stack.enter_async_context(runner), *stores)

        yield open_thread


@pytest.fixture
async def thread(open_thread):
    return await open_thread(copydesk_library=SAMPLE_PAGES)
