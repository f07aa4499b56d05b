"""Where a thread may look, and what is there to read on a query."""

import logging
from collections.abc import Container, Sequence
from dataclasses import dataclass

from agents.concurrency import together
from agents.editorial.long_texts import LONG_TEXT
from agents.editorial.model.evidence import Page
from agents.editorial.model.research import Place
from agents.editorial.model.value import Value
from agents.errors import StepError
from agents.sources.ranking.copies import distinct
from agents.sources.ranking.selection import Selection, on_query
from agents.sources.search.library import Library
from agents.sources.search.provider import Search
from agents.stages.turn import Turn

log = logging.getLogger(__name__)

LONG_PAGE = 50_000
"""In characters."""
MOST_LONG_PAGES = 2
_FILTERS = {"copydesk_banned_sites", "copydesk_preferred_sites", "copydesk_recent"}


class Found(Value):
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class InHand:
    """The pages that a look-up may choose from besides those that its searches find."""

    files: Sequence[Page]
    """All that the team gave. A search never brings one back, whatever its role."""
    given: Sequence[Page] = ()
    """Those of the team's sources that this look-up is to read from."""
    found: Sequence[Page] = ()


@dataclass(frozen=True)
class LookUp:
    selection: Selection
    found: Sequence[Page]
    """Every page that the searches brought, read or not."""
    failure: str | None
    searched: tuple[Place, ...]


def library_for(turn: Turn) -> Library | None:
    if turn.reaches_outsiders:
        return None
    return turn.services.given_folders if turn.state.scope.only_given else turn.services.library


def searches(turn: Turn) -> list[Search]:
    web = turn.services.web if turn.state.scope.bounds == "anywhere" else None
    return [where for where in (library_for(turn), web) if where]


def searches_web(turn: Turn) -> bool:
    return turn.services.web in searches(turn)


def has_sources(turn: Turn) -> bool:
    return bool(searches(turn) or turn.state.scope.sources or turn.state.scope.only_given)


async def search(turn: Turn, where: Search, query: str) -> Found | StepError:
    """The pages found for a query, or why the search failed."""

    async def ask() -> Found:
        return Found(pages=tuple(await where.search(query)))

    async def pay_and_ask() -> Found:
        await turn.services.meter.add(turn.artifacts.session_id, searches=1)
        return await ask()

    try:
        # The library costs nothing to ask again, and its files may have changed.
        if where is not turn.services.web:
            return await ask()
        inputs = ("search", where.name, turn.services.settings.model_dump_json(include=_FILTERS))
        return await turn.steps.once(
            Found, (*inputs, query), pay_and_ask, lambda it: it.pages, scratch=True
        )
    except StepError as failure:
        failure.log(log)
        return failure


async def look_up(
    turn: Turn,
    query: str,
    pages: InHand,
    *,
    web: bool,
    library: bool = True,
    room: int,
    skip: Container[str] = (),
) -> LookUp:
    """The best pages on a query, whole or in long runs. Only with `web` does the query leave."""
    where = [each for each in searches(turn) if (web if each is turn.services.web else library)]
    results = await together(search(turn, each, query) for each in where)
    answered = {each: it for each, it in zip(where, results, strict=True) if isinstance(it, Found)}
    found = [*(page for result in answered.values() for page in result.pages), *pages.found]
    failure = next((it.reason for it in results if isinstance(it, StepError)), None)
    folders: Place = "given" if turn.state.scope.only_given else "library"
    places: list[Place] = ["web" if it is turn.services.web else folders for it in answered]
    room = min(room, turn.services.settings.source_room)

    def choose() -> LookUp:
        others = [page for page in distinct([*pages.files, *found]) if page not in pages.files]
        # The team's own sources have half of the room to themselves.
        share, own = room // 2 if others else room, Selection.whole(pages.given)
        if skip or sum(len(page.text) for page in pages.given) > LONG_TEXT or own.size > share:
            own = on_query(pages.given, query, share, skip)
        rest = _from_few_long_pages(others, query, room - own.size, skip)
        selection = Selection({**own.by_page, **rest.by_page})
        return LookUp(selection, others, failure, tuple(places))

    return await turn.steps.compute(choose)


def _from_few_long_pages(
    pages: Sequence[Page], query: str, room: int, skip: Container[str]
) -> Selection:
    """What bears most on the query. A page that is cited is stored whole, and the writer has room
    for only scraps of many long ones, so only the best of those are read."""
    best = on_query(pages, query, room, skip)
    long = [page for page in best.by_page if len(page.text) > LONG_PAGE]
    if len(long) <= MOST_LONG_PAGES:
        return best
    kept = [it for it in pages if len(it.text) <= LONG_PAGE or it in long[:MOST_LONG_PAGES]]
    return on_query(kept, query, room, skip)
