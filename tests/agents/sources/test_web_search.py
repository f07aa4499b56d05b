from contextlib import AsyncExitStack

import pytest

from agents.editorial.model.evidence import Page, Source
from agents.errors import SetupError, StepError
from agents.runtime.services import Services
from agents.settings import FlowSettings
from bot.sandbox.search import API_KEY, StandInSearch
from bot.sandbox.serving import serving


def result(url, text):
    return Page(source=Source(address=url, title="Tides", url=url, date="2024-03-05"), text=text)


@pytest.fixture
def web():
    return StandInSearch([])


@pytest.fixture
async def search(web, monkeypatch):
    async with serving(web.app) as address, AsyncExitStack() as stack:

        async def search(provider, **settings):
            settings = {
                "GOOGLE_API_KEY": "stand-in-key",
                "COPYDESK_SEARCH": provider,
                "SEARXNG_URL": address,
                "TAVILY_API_URL": address,
                "TAVILY_API_KEY": API_KEY,
                "COPYDESK_PRIVATE_NETWORKS": "127.0.0.1/32",
            } | settings
            for name, value in settings.items():
                monkeypatch.setenv(name, value)
            services = Services(FlowSettings.load())
            stack.push_async_callback(services.close)
            return await services.web.search("tide")

        yield search


async def test_searxng_reads_whole_pages_and_uses_snippets_unless_robots_forbids(web, site, search):
    site.serve("/robots.txt", "User-agent: *\nDisallow: /closed")
    web.pages = [
        result(site.serve("/open", "The whole page."), "The tide is high."),
        result(site.serve("/members", status=403), "The tide is low."),
        result(site.serve("/closed", "Closed."), "The tide has turned."),
    ]

    pages = await search("searxng")

    assert {page.text for page in pages} == {"The whole page.", "The tide is low."}
    assert {page.source.date for page in pages} == {"2024-03-05"}


async def test_searxng_finds_nothing_only_if_its_engines_answered(web, site, search):
    assert await search("searxng") == []

    web.unresponsive_engines = [("brave", "Suspended: too many requests")]
    with pytest.raises(StepError, match="searxng_blocked"):
        await search("searxng")

    web.pages = [result(site.serve("/open", "The whole page."), "The tide is high.")]
    assert [page.text for page in await search("searxng")] == ["The whole page."]


@pytest.mark.parametrize(
    ("provider", "status", "reason"),
    [
        ("tavily", 401, "tavily_key"),
        ("tavily", 432, "tavily_credit"),
        ("tavily", 433, "tavily_credit"),
        ("tavily", 403, "search"),
        ("searxng", 429, "searxng_limiter"),
    ],
)
async def test_a_refusal_has_its_own_reason_and_is_not_retried(
    web, search, provider, status, reason
):
    web.fail(status=status)

    with pytest.raises(StepError) as failure:
        await search(provider)

    assert (failure.value.reason, web.queries) == (reason, ["tide"])


async def test_tavily_gives_dates_and_finds_a_preferred_site_far_down_its_results(web, search):
    web.pages = [result(f"https://{n}.example/", f"Tide {n}, tide {n}.") for n in range(20)]
    web.pages.append(result("https://good.example/", "Boats wait in the bay for the tide."))

    first, *others = await search("tavily", COPYDESK_PREFERRED_SITES="good.example")

    assert (first.source.site, first.source.date, len(others)) == ("good.example", "2024-03-05", 4)


async def test_searxng_drops_a_result_that_redirects_to_a_banned_site(web, site, search):
    banned = site.serve("/a", "The tide.").replace("127.0.0.1", "localhost")
    web.pages = [result(site.redirect("/b", banned), "The tide."), result(banned, "A tide.")]
    web.fail(status=503, times=1)

    assert await search("searxng", COPYDESK_BANNED_SITES="localhost", COPYDESK_RECENT="week") == []
    assert web.asked[-1]["time_range"] == "week"


async def test_sites_are_banned_and_preferred_whatever_the_provider_returns(web, search):
    hosts = ["news.bad.example", "notbad.example", "www.bad.example", "docs.good.example"]
    web.pages = [result(f"https://{host}/", f"Tide number {n}.") for n, host in enumerate(hosts)]

    pages = await search(
        "tavily",
        COPYDESK_BANNED_SITES="other.example, https://www.Bad.example/",
        COPYDESK_PREFERRED_SITES="good.example",
        COPYDESK_RECENT="month",
    )

    assert [page.source.site for page in pages] == ["docs.good.example", "notbad.example"]
    assert web.asked[0]["time_range"] == "month"
    assert web.asked[0]["exclude_domains"] == ["other.example", "bad.example"]


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("COPYDESK_SEARCH", "searxng", "SEARXNG_URL"),
        ("COPYDESK_BANNED_SITES", "a.example/news", "COPYDESK_BANNED_SITES"),
        ("COPYDESK_PRIVATE_NETWORKS", "intranet", "COPYDESK_PRIVATE_NETWORKS"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, named):
    monkeypatch.setenv(name, value)

    with pytest.raises(SetupError, match=named):
        FlowSettings.load()
