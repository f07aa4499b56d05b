"""Web search through a team's own SearXNG."""

import asyncio
import logging

import httpx

from agents.editorial.model.evidence import Page
from agents.sources.files.reading import UnreadableError
from agents.sources.ranking.copies import distinct
from agents.sources.search.asking import ask_provider
from agents.sources.search.provider import LONGEST_PAGE, PAGES_PER_SEARCH, Preferences
from agents.sources.web.fetching import Fetcher

log = logging.getLogger(__name__)


class Searxng:
    name = "searxng"

    def __init__(self, url: str, fetcher: Fetcher, preferences: Preferences | None = None) -> None:
        self._url = url.rstrip("/").removesuffix("/search") + "/search"
        self._fetcher = fetcher
        self._preferences = preferences or Preferences()
        self._client = httpx.AsyncClient(timeout=None)

    async def search(self, query: str) -> list[Page]:
        # To SearXNG, a word that begins with one of these picks an engine, a language or a time.
        if not (query := " ".join(word.lstrip("!:<") for word in query.split()).strip()):
            return []
        answer = await ask_provider(lambda: self._request(query))
        snippets = [
            Page(source=source, text=hit.content or "")
            for hit in answer.results
            if (source := hit.source)
        ]
        if not snippets and answer.unresponsive_engines:
            log.warning("SearXNG found nothing, and these failed: %s", answer.unresponsive_engines)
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
        response = await self._client.post(self._url, data=form)
        if response.status_code == 403:
            log.error(
                "SearXNG refused the search. "
                "In its settings.yml, add json to search.formats, then restart it."
            )
        if not response.is_success:
            # The client's own message quotes the address, which may hold a password.
            message = f"SearXNG answered {response.status_code}"
            raise httpx.HTTPStatusError(message, request=response.request, response=response)
        return response.json()

    async def _full_page(self, snippet: Page) -> Page | None:
        """The page that a snippet is from, or else the snippet, unless robots.txt forbids it."""
        try:
            page = await self._fetcher.fetch(snippet.source.address)
        except UnreadableError as error:
            return snippet if snippet.text.strip() and error.cause != "robots" else None
        source = page.source.model_copy(update={"date": page.source.date or snippet.source.date})
        return page.model_copy(update={"source": source, "text": page.text[:LONGEST_PAGE]})
