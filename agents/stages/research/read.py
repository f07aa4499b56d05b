"""Where a thread may look, and the passages found there for a topic."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from agents.concurrency import together
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.errors import StepError
from agents.sources.ranking.copies import distinct
from agents.sources.ranking.passages import passages
from agents.sources.ranking.scoring import best_passages
from agents.sources.search.provider import Search
from agents.stages.turn import Turn

log = logging.getLogger(__name__)

PASSAGE_CHARACTERS = 8000
OPENING_PASSAGES = 6
_FILTERS = {"copydesk_banned_sites", "copydesk_preferred_sites", "copydesk_recent"}


class Found(Value):
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class PassagesFound:
    """Passages, and the page that each is from, both by the passage's id."""

    passages: dict[str, Passage]
    pages: dict[str, Page]
    failure: str | None


def searches(turn: Turn) -> list[Search]:
    scope, library, web = turn.state.scope, turn.services.library, turn.services.web
    if scope.only_given:
        return [library] if library and not scope.given else []
    return [where for where in (library, web) if where]


async def search(turn: Turn, where: Search, query: str) -> Found | None:
    """The pages found for a query, or None if the search failed."""

    async def ask() -> Found:
        return Found(pages=tuple(await where.search(query)))

    async def pay_and_ask() -> Found:
        await turn.services.meter.add(turn.artifacts.session_id, searches=1)
        return await ask()

    try:
        # The library costs nothing to ask again, and its files may have changed.
        if where is turn.services.library:
            return await ask()
        inputs = ("search", where.name, turn.services.settings.model_dump_json(include=_FILTERS))
        return await turn.steps.once(Found, (*inputs, query), pay_and_ask, lambda it: it.pages)
    except StepError as failure:
        failure.log(log)
        return None


def has_sources(turn: Turn) -> bool:
    return bool(searches(turn) or turn.state.scope.given or turn.state.scope.only_given)


@dataclass(frozen=True)
class Lookup:
    turn: Turn
    given: Sequence[Page]

    @classmethod
    async def open(cls, turn: Turn) -> "Lookup | None":
        """A look-up over the thread's sources, or None if there is nowhere to look."""
        refs = turn.state.scope.given.values()
        given = await together(turn.artifacts.get(Page, ref) for ref in refs)
        return cls(turn, given) if has_sources(turn) else None

    async def find(self, topic: Topic) -> PassagesFound:
        results = await together(
            search(self.turn, each, topic.query) for each in searches(self.turn)
        )
        found = [page for result in results if result for page in result.pages]
        failure = "search" if None in results else None
        return await asyncio.to_thread(self._read, found, f"{topic.query} {topic.title}", failure)

    def _read(self, found: list[Page], query: str, failure: str | None) -> PassagesFound:
        """Chooses passages. The team's own sources have half of the room to themselves."""
        others = [page for page in distinct([*self.given, *found]) if page not in self.given]
        share = PASSAGE_CHARACTERS // 2 if others else PASSAGE_CHARACTERS
        chosen = best_passages(self.given, query, characters=share) if self.given else []
        if self.given and not chosen:
            # A source in another language shares no words with the query.
            chosen = passages(self.given[-1])[:OPENING_PASSAGES]
        room = PASSAGE_CHARACTERS - sum(len(passage.text) for passage in chosen)
        chosen += best_passages(others, query, characters=room)
        by_source: dict[object, list[Page]] = {}
        for page in (*self.given, *others):
            by_source.setdefault(page.source, []).append(page)
        return PassagesFound(
            passages={passage.id: passage for passage in chosen},
            pages={passage.id: _holding(passage, by_source[passage.source]) for passage in chosen},
            failure=failure,
        )


def _holding(passage: Passage, namesakes: list[Page]) -> Page:
    return next((page for page in namesakes[1:] if passage in passages(page)), namesakes[0])
