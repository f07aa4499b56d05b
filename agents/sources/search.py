"""What the flow needs from anything that finds pages."""

from typing import Protocol

from agents.editorial.evidence import Page

PAGES_PER_SEARCH = 5


class Search(Protocol):
    name: str

    async def search(self, query: str) -> list[Page]:
        """Whole pages, best first; an empty list when nothing was found.

        A failure raises `StepError("search")`, chained to its cause.
        """
        ...
