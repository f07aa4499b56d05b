"""A web site on the loopback address."""

from contextlib import asynccontextmanager
from ipaddress import ip_network

from aiohttp import web

from bot.sandbox.serving import serving

LOOPBACK = [ip_network("127.0.0.1/32")]


class Site:
    def __init__(self):
        self.address = ""
        self.requests = []
        self._responses = {}
        self.app = web.Application()
        self.app.router.add_get("/{path:.*}", self._answer)

    def serve(self, path, body=b"", kind="text/plain", status=200, **headers):
        self._responses[path] = {
            "body": body,
            "status": status,
            "headers": {"Content-Type": kind, **headers},
        }
        return self.address + path

    def redirect(self, path, target):
        return self.serve(path, status=302, Location=target)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    async def _answer(self, request):
        self.requests.append(request)
        return web.Response(**self._responses.get(request.path, {"status": 404}))


@asynccontextmanager
async def running_site():
    site = Site()
    async with serving(site.app) as site.address:
        yield site
