"""Reaches Slack at start-up, and says which setting is wrong if it cannot."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

from aiohttp import ClientSession
from pydantic import SecretStr
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from agents.errors import SetupError
from bot.settings import BotSettings
from bot.slack.calls import SlackFailure, Unavailable, once
from bot.slack.workspace import Identity

_CONNECT_SECONDS = 20


def web_client(settings: BotSettings, http: ClientSession) -> AsyncWebClient:
    return AsyncWebClient(
        token=settings.slack_bot_token.get_secret_value(),
        base_url=str(settings.slack_api_url),
        session=http,
        # The default handler repeats a request after a broken connection, which posts twice.
        retry_handlers=[],
    )


async def identify(client: AsyncWebClient) -> Identity:
    answer = await accepted(client.auth_test(), "slack_bot_token")
    return Identity(
        answer["team_id"],
        answer["user_id"],
        answer["bot_id"],
        answer["url"],
        answer.get("enterprise_id"),
    )


@asynccontextmanager
async def socket_mode(bolt: AsyncApp, app_token: SecretStr) -> AsyncIterator[SocketModeClient]:
    token = app_token.get_secret_value()
    # Left to itself, the client would try a rejected token for ever.
    opened = await accepted(bolt.client.apps_connections_open(app_token=token), "slack_app_token")
    socket = AsyncSocketModeHandler(bolt, token).client
    socket.wss_uri = opened["url"]
    try:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await socket.connect()  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise SetupError(
                "Slack's WebSocket does not answer. Let this machine reach it, "
                "or unset SLACK_APP_TOKEN to receive events over HTTP."
            ) from None
        yield socket
    finally:
        await socket.close()  # type: ignore[no-untyped-call]


async def accepted(call: Awaitable[AsyncSlackResponse], setting: str) -> AsyncSlackResponse:
    try:
        return await once(call)
    except Unavailable as failure:
        raise SetupError(
            f"Slack does not answer ({failure}). Check the network, and SLACK_API_URL if it is set."
        ) from None
    except SlackFailure as failure:
        raise SetupError(
            f"Slack rejected {setting.upper()} ({failure}). {BotSettings.fix(setting)}"
        ) from None
