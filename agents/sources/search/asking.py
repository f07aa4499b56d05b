"""Asks a web search provider, again if its failure may pass, and parses its answer."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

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


def provider_client() -> httpx.AsyncClient:
    """A client that raises on a refusal, with its status. `ask_provider` limits its time."""

    async def check(response: httpx.Response) -> None:
        if not response.is_success:
            # httpx's own message quotes the address, which may hold a password.
            message = f"The search provider answered {response.status_code}"
            raise httpx.HTTPStatusError(message, request=response.request, response=response)

    return httpx.AsyncClient(timeout=None, event_hooks={"response": [check]})


async def ask_provider(
    request: Callable[[], Awaitable[object]], refusals: Mapping[int, str]
) -> SearchAnswer:
    """The answer, or a `StepError`. `refusals` has the reason for each status that will last."""

    def may_pass(error: BaseException) -> bool:
        if isinstance(error, httpx.HTTPStatusError):
            status = error.response.status_code
            return status not in refusals and (status >= 500 or status == 429)
        return isinstance(error, httpx.TransportError | TimeoutError)

    wait, stop = wait_random_exponential(multiplier=0.5), stop_after_attempt(3)

    @retry(retry=retry_if_exception(may_pass), stop=stop, wait=wait, reraise=True)
    async def attempt() -> object:
        # A client's own timeout is for each read, so a slow trickle would outlast it.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await request()

    try:
        return SearchAnswer.model_validate(await attempt())
    except httpx.HTTPStatusError as error:
        raise StepError(refusals.get(error.response.status_code, "search")) from error
    except Exception as error:  # Whatever went wrong, only this search has failed.
        raise StepError("search") from error
