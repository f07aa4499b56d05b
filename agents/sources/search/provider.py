"""What the flow needs from anything that finds pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from agents.editorial.model.evidence import Page

PAGES_PER_SEARCH = 5
CANDIDATES = 15
"""How far down the results a preferred site is looked for."""
LONGEST_PAGE = 100_000


class Search(Protocol):
    name: str

    async def search(self, query: str) -> list[Page]:
        """Whole pages, best first; an empty list when nothing was found.

        A failure raises a `StepError`, chained to its cause.
        """


@dataclass(frozen=True)
class Preferences:
    """What a team wants from web search. A site includes its subdomains."""

    banned: tuple[str, ...] = ()
    preferred: tuple[str, ...] = ()
    recent: Literal["day", "week", "month", "year"] | None = None

    def choose(self, pages: Iterable[Page]) -> list[Page]:
        """Leaves out banned sites and moves preferred ones to the front."""
        allowed = (page for page in pages if not _is_from(page, self.banned))
        return sorted(allowed, key=lambda page: not _is_from(page, self.preferred))


def _is_from(page: Page, sites: tuple[str, ...]) -> bool:
    return any(f".{page.source.site}".endswith(f".{site}") for site in sites)
