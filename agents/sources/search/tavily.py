"""Web search through Tavily."""

import asyncio
import re

from tavily import AsyncTavilyClient

from agents.editorial.model.evidence import Page
from agents.errors import SetupError
from agents.sources.files.layout.markdown import prose
from agents.sources.ranking.copies import distinct
from agents.sources.search.asking import SearchAnswer, ask_provider, provider_client
from agents.sources.search.provider import CANDIDATES, LONGEST_PAGE, PAGES_PER_SEARCH, Preferences

LONGEST_QUERY = 400

_REFUSALS = {401: "tavily_key", 432: "tavily_credit", 433: "tavily_credit"}


class Tavily:
    name = "tavily"

    def __init__(
        self, api_key: str, base_url: str | None = None, preferences: Preferences | None = None
    ) -> None:
        # With no key the client would still send the query. One that cannot go in a header
        # would be quoted in the client's error, and so reach the log.
        if not re.fullmatch(r"[!-~]+", api_key := api_key.strip()):
            raise SetupError("TAVILY_API_KEY is not a key. Copy one from app.tavily.com.")
        # Tavily's own errors do not tell spent credit from any other 403.
        self._http = provider_client()
        self._client = AsyncTavilyClient(api_key=api_key, api_base_url=base_url, client=self._http)
        self._preferences = preferences or Preferences()

    async def search(self, query: str) -> list[Page]:
        if not (query := " ".join(query.split())[:LONGEST_QUERY]):
            return []
        answer = await ask_provider(lambda: self._request(query), _REFUSALS)
        return await asyncio.to_thread(self._pages, answer)

    async def close(self) -> None:
        await self._http.aclose()

    async def _request(self, query: str) -> object:
        preferred = list(self._preferences.preferred)
        return await self._client.search(
            query,
            max_results=CANDIDATES if preferred else PAGES_PER_SEARCH,
            include_raw_content="markdown",
            include_published_date=True,
            include_domains=preferred or None,
            include_domains_mode="prefer" if preferred else None,
            exclude_domains=list(self._preferences.banned) or None,
            time_range=self._preferences.recent,
        )

    def _pages(self, answer: SearchAnswer) -> list[Page]:
        pages = []
        for hit in answer.results[:CANDIDATES]:
            # Where Tavily could not read the whole page, it still has an excerpt.
            markdown = (hit.raw_content or hit.content or "")[:LONGEST_PAGE]
            if (source := hit.source) and (text := prose(markdown)):
                pages.append(Page(source=source, text=text[:LONGEST_PAGE]))
        return distinct(self._preferences.choose(pages))[:PAGES_PER_SEARCH]
