"""Web search through Tavily."""

import asyncio
import re

import httpx
from pydantic import BaseModel
from tavily import AsyncTavilyClient, errors
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_random_exponential

from agents.editorial.evidence import Page, Source
from agents.errors import SetupError, StepError
from agents.sources.prose import prose
from agents.sources.reading import LONGEST_TITLE
from agents.sources.search import PAGES_PER_SEARCH

LONGEST_QUERY = 400
LONGEST_PAGE = 100_000
TIMEOUT_SECONDS = 20

_WEB_ADDRESS = re.compile(r"https?://[^\s<>/][^\s<>]{0,2000}", re.IGNORECASE)


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    raw_content: str | None = None


class _Answer(BaseModel):
    results: list[_Result]


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error
    return isinstance(
        error,
        httpx.TransportError | TimeoutError | errors.TimeoutError | errors.UsageLimitExceededError,
    )


class Tavily:
    name = "tavily"

    def __init__(self, api_key: str, base_url: str | None = None) -> None:
        # With no key the client would still send the query. One that cannot go in a header
        # would be quoted in the client's error, and so reach the log.
        if not re.fullmatch(r"[!-~]+", api_key := api_key.strip()):
            raise SetupError("TAVILY_API_KEY is not a key. Copy one from app.tavily.com.")
        self._client = AsyncTavilyClient(api_key=api_key, api_base_url=base_url)

    async def search(self, query: str) -> list[Page]:
        if not (query := " ".join(query.split())[:LONGEST_QUERY]):
            return []
        try:
            answer = await self._ask(query)
        except Exception as error:  # The client's errors have no base class of their own.
            raise StepError("search") from error
        return await asyncio.to_thread(_pages, answer)

    async def close(self) -> None:
        await self._client.close()

    @retry(
        retry=retry_if_exception(_may_pass),
        stop=stop_after_attempt(3),
        wait=wait_random_exponential(multiplier=0.5),
        reraise=True,
    )
    async def _ask(self, query: str) -> _Answer:
        # The client's own timeout is for each read, so a slow trickle would outlast it.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            answer = await self._client.search(
                query, max_results=PAGES_PER_SEARCH, include_raw_content="markdown"
            )
        return _Answer.model_validate(answer)


def _pages(answer: _Answer) -> list[Page]:
    pages: dict[str, Page] = {}
    for result in answer.results[:PAGES_PER_SEARCH]:
        if not (result.url and _WEB_ADDRESS.fullmatch(result.url)):
            continue
        # Where Tavily could not read the whole page, it still has an excerpt.
        if text := prose((result.raw_content or result.content or "")[:LONGEST_PAGE]):
            title = " ".join((result.title or "").split()) or result.url
            source = Source(address=result.url, title=title[:LONGEST_TITLE], url=result.url)
            pages.setdefault(result.url, Page(source=source, text=text[:LONGEST_PAGE]))
    return list(pages.values())
