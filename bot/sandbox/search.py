"""A stand-in for Tavily's and SearXNG's search APIs, over pages that it is given."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from aiohttp import web

from agents.editorial.model.evidence import Page
from agents.sources.files.reading import read_page
from agents.sources.ranking.scoring import best_passages

SAMPLE_PAGES = Path(__file__).with_name("pages")
API_KEY = "tvly-stand-in"


def sample_pages() -> list[Page]:
    return [read_page(path.name, path.read_bytes()) for path in sorted(SAMPLE_PAGES.glob("*.md"))]


@dataclass
class _Fault:
    containing: str
    status: int
    times: float


class StandInSearch:
    """Answers from its pages. One with no URL is given one under `https://pages.example/`."""

    def __init__(self, pages: Sequence[Page], *, delay: float = 0.0) -> None:
        self.pages = list(pages)
        self.delay = delay
        self.api_key = API_KEY
        self.queries: list[str] = []
        """Every query that came with the right key, including those made to fail."""
        self.asked: list[dict[str, Any]] = []
        """The parameters of each of those queries."""
        self.json_enabled = True
        """A new SearXNG refuses to answer in JSON."""
        self.unresponsive_engines: list[tuple[str, str]] = []
        """SearXNG's engines that are down, each with its reason. It still answers 200."""
        self._faults: list[_Fault] = []
        self.app = web.Application()
        self.app.router.add_route("*", "/search", self._search)

    def fail(self, containing: str = "", *, status: int = 500, times: float = math.inf) -> None:
        """Fails the queries that hold this text, in any letter case."""
        self._faults.append(_Fault(containing.casefold(), status, times))

    async def _search(self, request: web.Request) -> web.Response:
        is_tavily = request.content_type == "application/json"
        if is_tavily:
            if request.headers.get("Authorization") != f"Bearer {self.api_key}":
                return _refusal(401, "Unauthorized: missing or invalid API key.")
            asked = await request.json()
        else:
            if not request.headers.get("Accept-Language"):  # As SearXNG's limiter does.
                raise web.HTTPTooManyRequests
            asked = {**request.query, **await request.post()}
            if asked.get("format") != "json" or not self.json_enabled:
                raise web.HTTPForbidden
        query = asked.get("query" if is_tavily else "q", "")
        self.queries.append(query)
        self.asked.append(asked)
        if not 0 < len(query) <= 400:
            return _refusal(400, "A query must have between 1 and 400 characters.")
        await asyncio.sleep(self.delay)
        for fault in self._faults:
            if fault.times > 0 and fault.containing in query.casefold():
                fault.times -= 1
                return _refusal(fault.status, "The stand-in was asked to fail this query.")
        if is_tavily:
            answer = {"results": self._tavily_results(asked), "response_time": self.delay}
        else:
            found = self._results(query, "publishedDate")
            answer = {"results": found, "unresponsive_engines": self.unresponsive_engines}
        return web.json_response({"query": query, **answer})

    def _tavily_results(self, asked: dict[str, Any]) -> list[dict[str, object]]:
        found = self._results(asked["query"], "published_date", asked.get("include_raw_content"))
        if not asked.get("include_published_date"):
            for result in found:
                del result["published_date"]
        if sites := tuple(f".{site}" for site in asked.get("include_domains", ())):
            included = [
                it for it in found if f".{urlsplit(str(it['url'])).hostname}".endswith(sites)
            ]
            others = [it for it in found if it not in included]
            found = included + others if asked.get("include_domains_mode") == "prefer" else included
        return found[: asked.get("max_results", 5)]

    def _results(
        self, query: str, date_field: str, whole: object = None
    ) -> list[dict[str, object]]:
        texts = {page.source: page.text for page in self.pages}
        results: list[dict[str, object]] = []
        for passage in best_passages(self.pages, query, characters=20_000):
            source = passage.source
            if text := texts.pop(source, None):
                result: dict[str, object] = {
                    "url": source.url or f"https://pages.example/{quote(source.address)}",
                    "title": source.title,
                    "content": passage.text,
                    "raw_content": text if whole else None,
                    date_field: source.date or None,
                    "score": 1 / (len(results) + 1),
                }
                results.append(result)
        return results


def _refusal(status: int, message: str) -> web.Response:
    return web.json_response({"detail": {"error": message}}, status=status)
