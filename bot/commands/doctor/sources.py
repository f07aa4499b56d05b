"""Checks web search, through the client that a turn uses."""

from contextlib import AsyncExitStack

from agents.errors import StepError
from agents.messages import DEFAULT_LANGUAGE, say
from agents.runtime.services import web_search
from agents.settings import FlowSettings
from agents.sources.search.provider import Search
from agents.sources.web.fetching import Fetcher
from bot.commands.doctor.diagnosis import Diagnosis, ok, problem, wording
from bot.monitoring.redaction import describe
from bot.settings import only, require_search

_QUERY = "weather"


async def search() -> list[Diagnosis]:
    settings = only(FlowSettings, "copydesk_search", "tavily_", "searxng_")
    require_search(settings)
    async with AsyncExitStack() as clients:
        fetcher = Fetcher(())
        clients.push_async_callback(fetcher.close)
        if not (web := web_search(settings, fetcher)):
            return [ok("search_off")]
        clients.push_async_callback(web.close)
        try:
            await web.search(_QUERY)
        except StepError as failure:
            cause = describe(failure.__cause__ or failure)
            return [problem("search_failed", name=web.name, cause=cause, fix=_fix(web, failure))]
    return [ok("search_ok", name=web.name)]


def _fix(web: Search, failure: StepError) -> str:
    if failure.reason == "search":
        return wording(web.name)
    return say(DEFAULT_LANGUAGE, f"failure.{failure.reason}").replace("`", "")
