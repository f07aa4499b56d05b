"""Runs a stand-in on the loopback address."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler


@web.middleware
async def only_from_here(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses other sites, which can send to loopback from a browser or point a name at it."""
    own = f"http://{request.host}"
    if (
        request.host.partition(":")[0] not in ("127.0.0.1", "localhost")
        or request.headers.get("Origin", own) != own
        or (
            request.path != "/"
            and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        )
    ):
        raise web.HTTPForbidden(text="This server answers only its own page, at 127.0.0.1.")
    return await handler(request)


@asynccontextmanager
async def serving(app: web.Application, port: int = 0) -> AsyncIterator[str]:
    """Yields the app's base address. With no port, the system picks a free one."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
