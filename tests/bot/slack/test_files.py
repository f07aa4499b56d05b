import pytest
from aiohttp import ClientSession
from pydantic import SecretStr

from agents.sources.files.reading import LARGEST_FILE, UnreadableError
from bot.slack.inbound.files import Files, attachments
from tests.agents.sources.website import running_site

PAGE = b"<p>Tides.</p>"


@pytest.fixture
async def slack():
    async with running_site() as site:
        yield site


@pytest.fixture
async def download(slack):
    async with ClientSession() as http:
        files = Files(http, SecretStr("xoxb-token"), f"{slack.address}/api/")
        yield lambda **file: files.download(*attachments({"files": [{"id": "F1", **file}]}))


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


async def test_a_login_page_is_not_taken_for_the_file(slack, download):
    with pytest.raises(UnreadableError, match="slack_login"):
        await download(url_private=slack.serve("/a", "<h1>Sign in</h1>", "text/html"), size=900)


@pytest.mark.parametrize(("said", "real"), [(LARGEST_FILE + 1, 1), (1, LARGEST_FILE + 1)])
async def test_a_file_past_the_limit_is_refused(slack, download, said, real):
    with pytest.raises(UnreadableError, match="too_large"):
        await download(url_private=slack.serve("/a", bytes(real)), size=said)
