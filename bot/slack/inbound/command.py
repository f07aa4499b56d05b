"""Hears /fanout, which waits in a lane of its own until a worker has opened its thread."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

import structlog
from aiohttp import ClientSession
from redis.exceptions import RedisError
from slack_bolt.async_app import AsyncAck

from agents.contract import Person, Request
from agents.intents import FanOut
from agents.messages import say
from bot.background import Background
from bot.slack.delivery.responses import respond
from bot.slack.people import People
from bot.slack.render.text import from_slack
from bot.slack.workspace import Identity
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Command, Entry

log = structlog.get_logger(__name__)

STORE_SECONDS = 2
"""Slack waits 3 s for an acknowledgement."""


@dataclass(frozen=True)
class CommandListener:
    bot: Identity
    jobs: Jobs
    http: ClientSession
    people: People
    background: Background

    async def hear(self, ack: AsyncAck, command: dict[str, Any]) -> None:
        text = from_slack(command.get("text", ""), self.bot.user_id)
        request = Request(
            id=command["trigger_id"],
            author=Person(id=command["user_id"]),
            intent=FanOut(subject=text),
            text=text,
            channel=command["channel_id"],
            addressed=True,
        )
        typed = Command(response_url=command["response_url"], received=time.time())
        if self.bot.rules_out(command["team_id"]):
            self.background.start(self._decline(request, typed, "slack.outsider"))
        else:
            await self._store(request, typed)
        await ack()

    async def _store(self, request: Request, typed: Command) -> None:
        try:
            async with asyncio.timeout(STORE_SECONDS):
                entry = Entry(request=request, command=typed)
                await self.jobs.submit(f"command-{request.id}", entry, joins=True)
        except (RedisError, TimeoutError) as error:
            # Slack never sends a command again, so its author has to.
            log.error("a command was not stored", error=type(error).__name__)
            self.background.start(self._decline(request, typed, "slack.not_stored"))

    async def _decline(self, request: Request, typed: Command, key: str) -> None:
        language = await self.people.language(request.author, request.text)
        await respond(self.http, typed.response_url, say(language, key), language)
