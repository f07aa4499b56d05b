"""Web search through a team's own SearXNG."""

import asyncio
import logging

import httpx
from pydantic import BaseModel, Field, ValidationError

from agents.editorial.model.evidence import Page
from agents.errors import StepError
from agents.sources.files.reading import UnreadableError
from agents.sources.ranking.copies import distinct
from agents.sources.search.provider import LONGEST_PAGE, PAGES_PER_SEARCH, Preferences
from agents.sources.search.retrying import persistently
from agents.sources.web.fetching import Fetcher
from agents.sources.web.links import web_source

log = logging.getLogger(__name__)


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    date: str | None = Field(None, alias="publishedDate")


class _Answer(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[object] = []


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
        try:
            answer = await persistently(lambda: self._ask(query))
        except (httpx.HTTPError, TimeoutError, ValidationError) as error:
            raise StepError("search") from error
        snippets = [
            Page(source=source, text=result.content or "")
            for result in answer.results
            if (source := web_source(result.url or "", result.title or "", result.date or ""))
        ]
        if not snippets and answer.unresponsive_engines:
            log.warning("SearXNG found nothing, and these failed: %s", answer.unresponsive_engines)
        best: dict[str, Page] = {}
        for snippet in self._preferences.choose(snippets):
            best.setdefault(snippet.source.identity, snippet)
        pages = await asyncio.gather(*map(self._whole, list(best.values())[:PAGES_PER_SEARCH]))
        # Chosen again, since a redirect may have led to a banned site.
        return await asyncio.to_thread(distinct, self._preferences.choose(filter(None, pages)))

    async def close(self) -> None:
        await self._client.aclose()

    async def _ask(self, query: str) -> _Answer:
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
        return _Answer.model_validate_json(response.content)

    async def _whole(self, snippet: Page) -> Page | None:
        try:
            page = await self._fetcher.fetch(snippet.source.address)
        except UnreadableError as error:
            return snippet if snippet.text.strip() and error.cause != "robots" else None
        source = page.source.model_copy(update={"date": page.source.date or snippet.source.date})
        return Page(source=source, text=page.text[:LONGEST_PAGE])
