"""Opens the store that the settings name, if it is safe to use."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlencode

from redis.asyncio import Redis

from agents.errors import SetupError
from agents.messages import in_english
from bot.settings import StoreSettings
from bot.store.connection import POOL_SIZE, connect
from bot.store.embedded import embedded_store
from bot.store.version import refuse_newer_data

_EPHEMERAL_HOSTS = {
    "DYNO": "Heroku",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_JOB": "Cloud Run",
    "CLOUD_RUN_WORKER_POOL": "Cloud Run",
}


@asynccontextmanager
async def open_store(
    settings: StoreSettings, connections: int = POOL_SIZE
) -> AsyncIterator[tuple[Redis, str]]:
    """Yields a client and its address. Raises SetupError, also if the data is of a newer format."""
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url = _with_tls_options(settings.redis_url.get_secret_value(), settings)
        else:
            for variable, host in _EPHEMERAL_HOSTS.items():
                if os.environ.get(variable):
                    raise SetupError(in_english("serve.passing_disk", host=host))
            url = await stack.enter_async_context(embedded_store(settings.copydesk_data_dir))
        redis = await stack.enter_async_context(connect(url, connections))
        await refuse_newer_data(redis)
        yield redis, url


def _with_tls_options(url: str, settings: StoreSettings) -> str:
    """The address with the settings for TLS in it, so that they reach every connection."""
    options = {}
    if not settings.copydesk_redis_verify:
        options["ssl_cert_reqs"] = "none"
    if settings.copydesk_redis_ca_file:
        options["ssl_ca_certs"] = str(settings.copydesk_redis_ca_file)
    if not options or not url.startswith("rediss://"):
        return url
    return f"{url}{'&' if '?' in url else '?'}{urlencode(options)}"
