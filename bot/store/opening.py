"""Opens the store that the settings name, if it is safe to use."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from redis.asyncio import Redis

from agents.errors import SetupError
from agents.messages import DEFAULT_LANGUAGE, say
from bot.settings import StoreSettings
from bot.store.connection import connect
from bot.store.embedded import embedded_store
from bot.store.version import refuse_newer_data

_EPHEMERAL_HOSTS = {
    "DYNO": "Heroku",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_JOB": "Cloud Run",
    "CLOUD_RUN_WORKER_POOL": "Cloud Run",
}


@asynccontextmanager
async def open_store(settings: StoreSettings) -> AsyncIterator[tuple[Redis, str]]:
    """Yields a client and its address. Raises SetupError, also if the data is of a newer format."""
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
        else:
            for variable, host in _EPHEMERAL_HOSTS.items():
                if os.environ.get(variable):
                    raise SetupError(say(DEFAULT_LANGUAGE, "serve.passing_disk", host=host))
            url = await stack.enter_async_context(embedded_store(settings.copydesk_data_dir))
        redis = await stack.enter_async_context(connect(url))
        await refuse_newer_data(redis)
        yield redis, url
