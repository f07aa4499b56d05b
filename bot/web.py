"""The bot's HTTP side: Slack's events, and listening on a port."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp

from agents.errors import SetupError
from agents.messages import in_english

_CLOSING_SECONDS = 2


def slack_events(bolt: AsyncApp) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        try:
            parsed = await to_bolt_request(request)
        except (ValueError, LookupError, TypeError, AttributeError):
            # Bolt reads the body before it checks the signature, so anyone can get this far.
            raise web.HTTPBadRequest from None
        return await to_aiohttp_response(await bolt.async_dispatch(parsed))

    return handle


@asynccontextmanager
async def listening(
    site: web.Application, host: str, port: int, setting: str
) -> AsyncIterator[str]:
    """Serves the site and yields its address. `setting` names the port's variable in errors."""
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=_CLOSING_SECONDS)
    await runner.setup()
    try:
        listener = web.TCPSite(runner, host, port, backlog=1024)
        try:
            await listener.start()
        except OSError as error:
            facts = {"host": host, "port": port, "cause": error.strerror, "setting": setting}
            raise SetupError(in_english("serve.cannot_listen", **facts)) from None
        yield listener.name
    finally:
        await runner.cleanup()
