"""Stands between the bot and a real site, so that a test can hold up any request or response."""

import asyncio
from contextlib import asynccontextmanager

import httpx
from aiohttp import web

from bot.sandbox.serving import serving


class Relay:
    def __init__(self, http):
        self.holds = lambda moment, step: False
        """Asked `before` each request goes to the site, `during` it and `after` the answer."""
        self.held = asyncio.Queue()
        """The steps that were held. The bot gets no response to them."""
        self.bodies = {}
        """What the bot last sent at each step."""
        self.url = None
        self._http = http

    @classmethod
    @asynccontextmanager
    async def to(cls, site):
        async with httpx.AsyncClient(base_url=site, trust_env=False, timeout=60) as http:
            relay, app = cls(http), web.Application()
            app.router.add_route("*", "/{path:.*}", relay._pass_on)
            async with serving(app) as relay.url:
                yield relay

    async def _pass_on(self, request):
        step = f"{request.method} {request.query.get('rest_route', request.path)}"
        headers = {name: it for name, it in request.headers.items() if name != "Host"}
        body = self.bodies[step] = await request.read()
        await self._hold("before", step)
        sent = self._http.request(request.method, request.raw_path, headers=headers, content=body)
        answering = asyncio.create_task(sent)
        await self._hold("during", step)
        answer = await asyncio.shield(answering)
        await self._hold("after", step)
        return web.Response(status=answer.status_code, body=answer.content)

    async def _hold(self, moment, step):
        if self.holds(moment, step):
            self.held.put_nowait((moment, step))
            await asyncio.Future()
