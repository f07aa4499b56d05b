from contextlib import asynccontextmanager

import pytest

from bot.store.queue import jobs as jobs_module
from bot.store.queue.jobs import Jobs


@pytest.fixture
def working(redis, redis_url, monkeypatch):
    monkeypatch.setattr(jobs_module, "SWEEP_SECONDS", 0.1)

    @asynccontextmanager
    async def working(serve):
        async with Jobs.open(redis, redis_url, lease_seconds=600) as jobs, jobs.working(serve):
            yield jobs

    return working
