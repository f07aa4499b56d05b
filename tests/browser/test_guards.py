"""What keeps the page safe, as far as that needs no browser."""

import aiohttp
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from bot.sandbox.model import StandInModel
from bot.sandbox.page.markup import from_markdown, from_mrkdwn
from bot.sandbox.serving import serving
from bot.sandbox.slack import StandInSlack
from bot.sandbox.slack.workspace import Workspace

PIECES = [*"<>|*_~`\"' \n()[]!&", "&lt;", "&gt;", "img", "https://a.test", "javascript:", "onx="]
TAGS = {"a", "strong", "em", "s", "code", "p", "pre", "ul", "li", "hr", "br", "blockquote"}


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_becomes_more_than_formatting(text):
    for html in (from_markdown(text), from_mrkdwn(text, Workspace())):
        for tag in BeautifulSoup(f"<main>{html}</main>", "html.parser").main.find_all():
            assert tag.name in TAGS
            assert set(tag.attrs) <= {"href", "title", "class"}
            assert not tag.get("href", "").startswith("javascript:")


@pytest.mark.parametrize(
    "header",
    [{"Origin": "http://example.test"}, {"Host": "example.test"}, {"Sec-Fetch-Site": "cross-site"}],
)
async def test_the_stand_ins_refuse_other_pages(header):
    async with StandInSlack().running() as slack, serving(StandInModel().app) as model:
        for url in (f"{slack.workspace.url}/api/auth.test", f"{model}/v1/chat/completions"):
            async with aiohttp.request("POST", url, headers=header) as response:
                assert response.status == 403
