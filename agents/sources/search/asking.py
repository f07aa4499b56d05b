"""Asks a web search provider, again if its failure may pass, and parses its answer."""

import asyncio
from collections.abc import Awaitable, Callable

import httpx
from pydantic import AliasChoices, BaseModel, Field
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_random_exponential

from agents.editorial.model.evidence import Source
from agents.errors import StepError
from agents.sources.web.links import web_source

TIMEOUT_SECONDS = 20


class SearchHit(BaseModel):
    """One result. Tavily and SearXNG give theirs in nearly the same form."""

    url: str | None = None
    title: str | None = None
    content: str | None = None
    raw_content: str | None = None
    date: str | None = Field(None, validation_alias=AliasChoices("published_date", "publishedDate"))

    @property
    def source(self) -> Source | None:
        return web_source(self.url or "", self.title or "", self.date or "")


class SearchAnswer(BaseModel):
    results: list[SearchHit]
    unresponsive_engines: list[object] = []


async def ask_provider(
    request: Callable[[], Awaitable[object]], passing: tuple[type[Exception], ...] = ()
) -> SearchAnswer:
    """The answer, or `StepError("search")`. `passing` names further errors worth a retry."""

    def may_pass(error: BaseException) -> bool:
        if isinstance(error, httpx.HTTPStatusError):
            return error.response.is_server_error or error.response.status_code == 429
        return isinstance(error, (httpx.TransportError, TimeoutError, *passing))

    wait, stop = wait_random_exponential(multiplier=0.5), stop_after_attempt(3)

    @retry(retry=retry_if_exception(may_pass), stop=stop, wait=wait, reraise=True)
    async def attempt() -> object:
        # A client's own timeout is for each read, so a slow trickle would outlast it.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await request()

    try:
        return SearchAnswer.model_validate(await attempt())
    except Exception as error:  # Tavily's errors have no base class of their own.
        raise StepError("search") from error
