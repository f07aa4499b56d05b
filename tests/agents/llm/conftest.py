import os
from contextlib import AsyncExitStack

import pytest

from agents.llm.models import Models
from agents.settings import FlowSettings
from tests.agents.llm.roles import TOKEN, roles_served


@pytest.fixture(autouse=True)
def without_backoff(monkeypatch):
    monkeypatch.setattr("agents.llm.models._backoff", lambda failures: 0)


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def open_models(model, stack):
    def open_models(plugins=(), **settings):
        models = Models(FlowSettings.load(**settings), plugins=plugins)
        stack.push_async_callback(models.close)
        return models

    return open_models


@pytest.fixture(params=["gemini", "openai", "a2a"])
async def reach(request, open_models, stack, monkeypatch):
    """Opens models that reach the stand-in, or whatever listens at `address`."""

    async def reach(address=None, **settings):
        stand_in = os.environ["GOOGLE_GEMINI_BASE_URL"]
        if request.param == "gemini":
            monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", address or stand_in)
            return open_models(copydesk_model="small", **settings)
        if request.param == "openai":
            url = f"{address or stand_in}/v1"
            return open_models(copydesk_model="openai/small", openai_base_url=url, **settings)
        url = address or await stack.enter_async_context(roles_served(copydesk_model="small"))
        return open_models(copydesk_a2a_url=url, copydesk_a2a_token=TOKEN, **settings)

    return reach
