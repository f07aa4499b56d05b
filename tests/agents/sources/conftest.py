import pytest

from agents.sources.web.fetching import Fetcher
from tests.agents.sources.website import LOOPBACK, running_site


@pytest.fixture
async def site():
    async with running_site() as site:
        yield site


@pytest.fixture
async def fetcher():
    fetcher = Fetcher(LOOPBACK)
    yield fetcher
    await fetcher.close()
