"""The pages that a piece is written from and checked against."""

import asyncio
import math
from itertools import chain, zip_longest

from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.research import Research
from agents.editorial.model.value import Ref
from agents.sources.ranking.runs import bytes_in
from agents.sources.ranking.selection import Selection, with_surroundings
from agents.stages.turn import Turn

FOUND_BYTES = 120_000
"""The room for pages that searches found, besides the team's own sources."""


async def pages_behind(
    turn: Turn, research: Research, draft: Draft | None = None
) -> dict[Page, list[Passage]]:
    """The team's sources, the pages that the findings cite, and then others that were found while
    there is room. Each has the passages of it that are cited."""
    cited = await _cited_pages(turn, research)
    if draft and draft.origin:  # Its links are its sources, and its findings say where to look.
        doubted = [it.passage for it in draft.audit.findings if it.passage]
        for page in await turn.pages(draft.links.values()):
            cited.setdefault(page, [it for it in doubted if it.source == page.source])
    given = turn.state.scope.given
    ranked = chain.from_iterable(zip_longest(*(found.uncited for found in research.findings)))
    others = await turn.pages(it for it in dict.fromkeys(ranked) if it and it not in given.values())
    if turn.reaches_outsiders:  # No file of the library that the thread has not already cited.
        others = [page for page in others if page.source.url]
    searched = list(cited)[len(turn.state.scope.sources) :]
    left = FOUND_BYTES - sum(bytes_in(page.text) for page in searched)
    known = {*given, *(page.source.identity for page in cited)}
    for page in others:
        if page.source.identity not in known and (needed := bytes_in(page.text)) <= left:
            cited[page], left = [], left - needed
            known.add(page.source.identity)
    return cited


async def sources_for(
    turn: Turn, research: Research, room: int, draft: Draft | None = None
) -> Selection:
    """Those pages as a model reads them: whole as far as the room allows."""
    cited = await pages_behind(turn, research, draft)
    given = list(cited)[: len(turn.state.scope.sources)]

    def choose() -> Selection:
        own = Selection.whole(given)
        if own.size > room:
            return with_surroundings(cited, room)
        found = {page: passages for page, passages in cited.items() if page not in own.by_page}
        # Ids take some room too.
        rest = with_surroundings(found, min(room - own.size, FOUND_BYTES * 11 // 10))
        return Selection({**own.by_page, **rest.by_page})

    return await asyncio.to_thread(choose)


async def _cited_pages(turn: Turn, research: Research) -> dict[Page, list[Passage]]:
    """The team's sources first, and then the pages that the findings cite most.

    A page that the team has given again is used in its new form, unless it is no longer a source.
    """
    scope, passages = turn.state.scope, research.passages
    behind: dict[Ref[Page], list[Passage]] = {ref: [] for ref in scope.sources}
    for found in research.findings:
        for id_, ref in found.pages.items():
            if ref not in scope.given.values():
                ref = scope.given.get(passages[id_].source.identity, ref)
            if ref in scope.sources or ref not in scope.given.values():
                behind.setdefault(ref, []).append(passages[id_])
    refs = sorted(behind, key=lambda ref: -math.inf if ref in scope.sources else -len(behind[ref]))
    return dict(zip(await turn.pages(refs), (behind[ref] for ref in refs), strict=True))
