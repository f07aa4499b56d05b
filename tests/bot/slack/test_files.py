import asyncio
import traceback

import pytest
from aiohttp import ClientSession
from slack_sdk.web.async_client import AsyncWebClient

from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from bot.slack.inbound.attachments import from_file
from bot.slack.inbound.files import Files
from tests.agents.sources.website import running_site

PAGE = b"<p>Tides.</p>"


@pytest.fixture
async def slack():
    async with running_site() as site:
        yield site


@pytest.fixture
async def download(slack):
    async with ClientSession() as http:

        def download(server=slack.address, **file):
            client = AsyncWebClient("xoxb-token", base_url=f"{server}/api/")
            return Files(http, client).download(from_file({"id": "F1", **file}))

        yield download


async def test_a_file_is_downloaded_with_the_bot_token(slack, download):
    url = slack.serve("/a.html", PAGE, "text/html")

    assert await download(url_private=slack.redirect("/a", url), size=len(PAGE)) == PAGE
    assert slack.requests[-1].headers["Authorization"] == "Bearer xoxb-token"


async def test_the_token_goes_to_no_other_server(slack, download):
    async with running_site() as other:
        for url in (other.address, slack.redirect("/a", other.address), None):
            with pytest.raises(UnreadableError, match="not_in_slack"):
                await download(url_private=url)

    assert not other.requests


@pytest.mark.parametrize("filetype", ["html", "quip"])
async def test_a_login_page_is_not_taken_for_the_file(slack, download, filetype):
    url = slack.serve("/a", "<h1>Sign in</h1>", "text/html")

    with pytest.raises(UnreadableError, match="slack_login"):
        await download(url_private=url, size=900, filetype=filetype)


@pytest.mark.parametrize(("said", "real"), [(LARGEST_FILE + 1, 1), (1, LARGEST_FILE + 1)])
async def test_a_file_past_the_limit_is_refused(slack, download, said, real):
    with pytest.raises(UnreadableError, match="too_large"):
        await download(url_private=slack.serve("/a", bytes(real)), size=said)


async def test_a_download_goes_through_the_proxy_unless_its_host_is_exempt(
    slack, download, monkeypatch
):
    url = slack.serve("/a", b"direct")
    async with running_site() as proxy:
        proxy.serve("/a", b"by proxy")
        monkeypatch.setenv("HTTPS_PROXY", proxy.address)
        assert await download(url_private=url) == b"by proxy"

        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert await download(url_private=url) == b"direct"


async def test_a_proxy_sees_no_token_and_its_password_is_in_no_error(slack, download, monkeypatch):
    heard = []

    async def refuse(reader, writer):
        heard.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    server = slack.address.replace("http", "https")
    async with await asyncio.start_server(refuse, "127.0.0.1") as proxy:
        for port in (proxy.sockets[0].getsockname()[1], "mistyped"):
            monkeypatch.setenv("HTTPS_PROXY", f"http://desk:hunter2@127.0.0.1:{port}")
            with pytest.raises(UnreadableError) as failure:
                await download(server, url_private=f"{server}/a")
            assert "hunter2" not in "".join(traceback.format_exception(failure.value))

    [tunnel] = heard
    assert tunnel.startswith(b"CONNECT") and b"Proxy-Authorization" in tunnel
    assert b"xoxb" not in tunnel
