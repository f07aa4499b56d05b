"""A stand-in for Slack, which the real clients reach over the wire."""

from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Literal, Self

from aiohttp import web

from bot.sandbox.serving import only_from_here, serving
from bot.sandbox.slack.delivery import SIGNING_SECRET, Delivery
from bot.sandbox.slack.faults import Faults
from bot.sandbox.slack.methods import SCOPES, Methods
from bot.sandbox.slack.people import UserActions
from bot.sandbox.slack.timeline import EVENTS, Timeline
from bot.sandbox.slack.web_api import APP_TOKEN, BOT_TOKEN, WebApi
from bot.sandbox.slack.workspace import BOT, Channel, ChatMessage, User, Workspace

__all__ = ["BOT", "Channel", "ChatMessage", "StandInSlack", "User"]

Closure = Literal["token_revoked", "not_in_channel", "is_archived"]


class StandInSlack:
    """One workspace with the bot installed, granted these scopes and subscribed to these events.

    Start the bot with `environment()`. For HTTP events, add its address to `delivery.addresses`.
    """

    def __init__(self, scopes: Collection[str] = SCOPES, events: Collection[str] = EVENTS) -> None:
        self.workspace = Workspace()
        self.faults = Faults()
        self.delivery = Delivery(self.workspace, self.faults)
        timeline = Timeline(self.workspace, scopes, events)
        self.people = UserActions(self.workspace, timeline, self.delivery)
        self.methods = Methods(self.workspace, timeline, self.delivery.send_events_soon, scopes)
        self._web_api = WebApi(self.workspace, self.methods, self.faults)
        self.calls = self._web_api.calls

    @asynccontextmanager
    async def running(self, port: int = 0) -> AsyncIterator[Self]:
        app = web.Application(client_max_size=2**30, middlewares=[only_from_here])
        app.add_routes([*self._web_api.routes(), web.get("/socket", self.delivery.accept_socket)])
        async with serving(app, port) as self.workspace.url:
            try:
                yield self
            finally:
                await self.delivery.close()

    @contextmanager
    def closed(self, channel: Channel, how: Closure) -> Iterator[None]:
        """Takes the bot's access to the channel away, and gives it back on leaving."""

        def switch(closed: bool) -> None:
            if how == "token_revoked":
                self.faults.token_revoked = closed
            elif how == "is_archived":
                channel.archived = closed
            else:
                (channel.members.remove if closed else channel.members.add)(BOT)
            self.workspace.changed()

        switch(closed=True)
        try:
            yield
        finally:
            switch(closed=False)

    def environment(self, *, socket_mode: bool = False) -> dict[str, str]:
        """The settings that point the bot at this stand-in while it is running."""
        settings = {"SLACK_API_URL": f"{self.workspace.url}/api/", "SLACK_BOT_TOKEN": BOT_TOKEN}
        if socket_mode:
            return settings | {"SLACK_APP_TOKEN": APP_TOKEN}
        return settings | {"SLACK_SIGNING_SECRET": SIGNING_SECRET}
