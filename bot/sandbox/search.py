"""A stand-in for Tavily's search API, over pages that it is given."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from agents.editorial.evidence import Page
from agents.sources.ranking import best_passages
from agents.sources.reading import read_page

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
    """A page with no URL of its own is served as one under `https://pages.example/`."""

    def __init__(self, pages: Sequence[Page], *, delay: float = 0.0) -> None:
        self.pages = list(pages)
        self.delay = delay
        self.api_key = API_KEY
        self.queries: list[str] = []
        """Every query that came with the right key, including those made to fail."""
        self._faults: list[_Fault] = []
        self.app = web.Application()
        self.app.router.add_post("/search", self._search)

    def fail(self, containing: str = "", *, status: int = 500, times: float = math.inf) -> None:
        """Fails the queries that hold this text, in any letter case."""
        self._faults.append(_Fault(containing.casefold(), status, times))

    def recover(self) -> None:
        self._faults.clear()

    async def _search(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bearer {self.api_key}":
            return _refusal(401, "Unauthorized: missing or invalid API key.")
        asked = await request.json()
        query = asked.get("query", "")
        self.queries.append(query)
        if not 0 < len(query) <= 400:
            return _refusal(400, "A query must have between 1 and 400 characters.")
        await asyncio.sleep(self.delay)
        for fault in self._faults:
            if fault.times > 0 and fault.containing in query.casefold():
                fault.times -= 1
                return _refusal(fault.status, "The stand-in was asked to fail this query.")
        results = self._results(query, whole=bool(asked.get("include_raw_content")))
        return web.json_response(
            {
                "query": query,
                "results": results[: asked.get("max_results", 5)],
                "response_time": self.delay,
            }
        )

    def _results(self, query: str, *, whole: bool) -> list[dict[str, object]]:
        texts = {page.source: page.text for page in self.pages}
        results: list[dict[str, object]] = []
        for passage in best_passages(self.pages, query, characters=20_000):
            source = passage.source
            if text := texts.pop(source, None):
                results.append(
                    {
                        "url": source.url or f"https://pages.example/{quote(source.address)}",
                        "title": source.title,
                        "content": passage.text,
                        "raw_content": text if whole else None,
                        "score": 1 / (len(results) + 1),
                    }
                )
        return results


def _refusal(status: int, message: str) -> web.Response:
    return web.json_response({"detail": {"error": message}}, status=status)
