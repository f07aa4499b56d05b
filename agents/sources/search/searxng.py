"""Web search through a team's own SearXNG.

Preferred sites come first only when they are among its results.
"""

import asyncio

from agents.editorial.model.evidence import Page
from agents.errors import StepError
from agents.sources.files.readers import UnreadableError
from agents.sources.ranking.copies import distinct
from agents.sources.search.asking import ask_provider, provider_client
from agents.sources.search.provider import LONGEST_PAGE, PAGES_PER_SEARCH, Preferences
from agents.sources.web.fetching import Fetcher

_REFUSALS = {403: "searxng_json", 429: "searxng_limiter"}
# The limiter refuses a request without this header, and naming a language would narrow the search.
_HEADERS = {"Accept-Language": "*"}


class Searxng:
    name = "searxng"

    def __init__(self, url: str, fetcher: Fetcher, preferences: Preferences | None = None) -> None:
        self._url = url.rstrip("/").removesuffix("/search") + "/search"
        self._fetcher = fetcher
        self._preferences = preferences or Preferences()
        self._client = provider_client()

    async def search(self, query: str) -> list[Page]:
        # To SearXNG, a word that begins with one of these picks an engine, a language or a time.
        if not (query := " ".join(word.lstrip("!:<") for word in query.split()).strip()):
            return []
        answer = await ask_provider(lambda: self._request(query), _REFUSALS)
        snippets = [
            Page(source=source, text=hit.content or "")
            for hit in answer.results
            if (source := hit.source)
        ]
        if not snippets and answer.unresponsive_engines:
            down = ValueError(f"unresponsive engines: {answer.unresponsive_engines}")
            raise StepError("searxng_blocked") from down
        best: dict[str, Page] = {}
        for snippet in self._preferences.choose(snippets):
            best.setdefault(snippet.source.identity, snippet)
        pages = await asyncio.gather(*map(self._full_page, [*best.values()][:PAGES_PER_SEARCH]))
        # Chosen again, since a redirect may have led to a banned site.
        return await asyncio.to_thread(distinct, self._preferences.choose(filter(None, pages)))

    async def close(self) -> None:
        await self._client.aclose()

    async def _request(self, query: str) -> object:
        form = {"q": query, "format": "json", "time_range": self._preferences.recent or ""}
        return (await self._client.post(self._url, data=form, headers=_HEADERS)).json()

    async def _full_page(self, snippet: Page) -> Page | None:
        """The page that a snippet is from, or else the snippet, unless robots.txt forbids it."""
        try:
            page = await self._fetcher.fetch(snippet.source.address)
        except UnreadableError as error:
            return snippet if snippet.text.strip() and error.cause != "robots" else None
        source = page.source.model_copy(update={"date": page.source.date or snippet.source.date})
        return page.model_copy(update={"source": source, "text": page.text[:LONGEST_PAGE]})
