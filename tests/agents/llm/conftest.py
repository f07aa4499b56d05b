from contextlib import AsyncExitStack

import pytest

from agents.llm.models import Models
from agents.settings import FlowSettings


@pytest.fixture(autouse=True)
def without_backoff(monkeypatch):
    monkeypatch.setattr("agents.llm.models._backoff", lambda state: 0)


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def open_models(model, stack):
    def open_models(**settings):
        models = Models(FlowSettings.load(**settings))
        stack.push_async_callback(models.close)
        return models

    return open_models
