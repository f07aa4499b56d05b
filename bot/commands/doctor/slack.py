"""Checks Slack's tokens and scopes."""

from importlib.resources import files
from pathlib import Path

import yaml
from aiohttp import ClientSession
from slack_sdk.web.async_client import AsyncWebClient

from bot.commands.doctor.diagnosis import Diagnosis, note, ok, problem
from bot.settings import BotSettings, only
from bot.slack.calls import once
from bot.slack.connection import accepted, identify, web_client


async def token() -> list[Diagnosis]:
    settings = only(BotSettings, "slack_bot_token", "slack_api_url", copydesk_only="work")
    async with ClientSession() as http:
        client = web_client(settings, http)
        bot = await identify(client)
        answer = await once(client.auth_test())
    headers = {name.lower(): value for name, value in answer.headers.items()}
    granted = headers.get("x-oauth-scopes", "").replace(",", " ").split()
    if missing := [scope for scope in required_scopes() if scope not in granted]:
        if all(scope.startswith("mpim:") for scope in missing):
            return [note("group_scopes", scopes=", ".join(missing))]
        return [problem("scopes", scopes=", ".join(missing))]
    return [ok("slack_ok", url=bot.url)]


async def socket_mode() -> list[Diagnosis]:
    settings = only(BotSettings, "slack_", "copydesk_only", slack_bot_token="xoxb-")
    if not settings.slack_app_token:
        return [ok("socket_off")]
    # The address that Slack gives is not opened, since events would then come here.
    client = AsyncWebClient(base_url=str(settings.slack_api_url), retry_handlers=[])
    opening = client.apps_connections_open(app_token=settings.slack_app_token.get_secret_value())
    await accepted(opening, "slack_app_token")
    return [ok("socket_ok")]


def required_scopes() -> list[str]:
    """The scopes in the manifest, which is inside a wheel's package or at a checkout's top."""
    packaged = files("bot") / "manifest.yml"
    manifest = packaged if packaged.is_file() else Path(__file__).parents[3] / "manifest.yml"
    return list(yaml.safe_load(manifest.read_bytes())["oauth_config"]["scopes"]["bot"])
