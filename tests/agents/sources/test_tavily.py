import pytest

from agents.editorial.model.evidence import Page, Source
from agents.errors import SetupError, StepError
from agents.sources.search.tavily import LONGEST_PAGE, Tavily
from bot.sandbox.search import API_KEY, StandInSearch, sample_pages
from bot.sandbox.serving import serving


@pytest.fixture
def web():
    return StandInSearch(sample_pages())


@pytest.fixture
async def tavily(web):
    async with serving(web.app) as address:
        client = Tavily(API_KEY, f"{address}/")
        yield client
        await client.close()


@pytest.mark.parametrize(
    ("query", "name"), [("fog and wind limits", "weather.md"), ("当番と休息", "touban.md")]
)
async def test_a_search_gives_whole_pages_best_first(tavily, query, name):
    first, *_ = await tavily.search(query)

    assert first.source.url == first.source.address == f"https://pages.example/{name}"
    assert first.text in [page.text for page in sample_pages()]


async def test_nothing_found_is_an_empty_list(tavily):
    assert await tavily.search("xylophone") == []


async def test_a_long_query_is_cut_to_what_tavily_takes(tavily):
    assert await tavily.search("tide " * 200)


async def test_only_web_pages_are_kept_and_their_size_is_bounded(web, tavily):
    web.pages = [
        Page(source=Source(address=url, title="", url=url), text=text)
        for url, text in [("javascript:go()", "Tide."), ("http://a.example", "A tide. " * 15_000)]
    ]

    (page,) = await tavily.search("tide")

    assert page.source.url == "http://a.example"
    assert len(page.text) <= LONGEST_PAGE


async def test_a_passing_fault_is_retried(web, tavily):
    web.fail(status=429, times=1)

    assert await tavily.search("tide")
    assert web.queries == ["tide", "tide"]


async def test_a_lasting_fault_fails_that_search_alone(web, tavily):
    web.fail("tide")

    with pytest.raises(StepError, match="search"):
        await tavily.search("tide")

    assert web.queries == ["tide"] * 3
    assert await tavily.search("fog")


def test_an_empty_key_is_refused_before_any_query_leaves():
    with pytest.raises(SetupError, match="TAVILY_API_KEY"):
        Tavily(" ", "http://127.0.0.1")
