"""Private answers to a slash command, which arrive even where the bot cannot post."""

import asyncio

import structlog
from aiohttp import ClientError, ClientSession

from agents.contract import Reply
from bot.slack.calls import Refused, SlackFailure, Unavailable, patiently
from bot.slack.render.blocks import Block, messages
from bot.slack.render.plain import plain

log = structlog.get_logger(__name__)

_PATIENCE_SECONDS = 60


async def respond(http: ClientSession, response_url: str, markdown: str, language: str) -> None:
    [message] = messages(Reply(id="", kind="notice", language=language, body=markdown))

    async def send(blocks: list[Block]) -> None:
        body = {"response_type": "ephemeral", "text": message.text, "blocks": blocks}
        try:
            async with http.post(response_url, json=body, allow_redirects=False) as response:
                status = response.status
        except (ClientError, TimeoutError) as error:
            # The error's own text would put the address, which is a secret, in the log.
            raise Unavailable(type(error).__name__) from None
        if status != 200:
            raise (Unavailable if status == 429 or status >= 500 else Refused)(f"HTTP {status}")

    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            try:
                await send(message.blocks)
            except SlackFailure:
                # Only a status comes back, so a refused block may look like an outage.
                await patiently(lambda: send(plain(message.blocks)))
    except (SlackFailure, TimeoutError) as failure:
        log.warning("a private answer was lost", error=repr(failure))
