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


async def look_up(turn: Turn, given: Sequence[Page], topic: Topic) -> PassagesFound:
    """The best passages on a topic, from the team's `given` pages and from each search."""
    results = await together(search(turn, each, topic.query) for each in searches(turn))
    found = [page for result in results if result for page in result.pages]
    query, failure = f"{topic.query} {topic.title}", "search" if None in results else None
    return await asyncio.to_thread(_choose, given, found, query, failure)


def _choose(
    given: Sequence[Page], found: list[Page], query: str, failure: str | None
) -> PassagesFound:
    """The passages that fit. The team's own sources have half of the room to themselves."""
    others = [page for page in distinct([*given, *found]) if page not in given]
    share = PASSAGE_CHARACTERS // 2 if others else PASSAGE_CHARACTERS
    chosen = best_passages(given, query, characters=share) if given else []
    if given and not chosen:
        # A source in another language shares no words with the query.
        chosen = passages(given[-1])[:OPENING_PASSAGES]
    room = PASSAGE_CHARACTERS - sum(len(passage.text) for passage in chosen)
    chosen += best_passages(others, query, characters=room)
    return PassagesFound(
        passages={passage.id: passage for passage in chosen},
        pages={passage.id: _page_of(passage, [*given, *others]) for passage in chosen},
        failure=failure,
    )


def _page_of(passage: Passage, pages: list[Page]) -> Page:
    first, *namesakes = (page for page in pages if page.source == passage.source)
    return next((page for page in namesakes if passage in passages(page)), first)
