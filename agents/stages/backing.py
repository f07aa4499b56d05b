"""Gathers the pages behind a text's citations, for the audit to compare it with."""

from collections.abc import Sequence
from urllib.parse import unquote

from agents.concurrency import together
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page
from agents.editorial.model.finding import Finding
from agents.editorial.model.research import Research
from agents.sources.linked import read_linked
from agents.stages.drafting.audit import Evidence, audit, sentences_of
from agents.stages.turn import Turn


async def evidence_of(turn: Turn, research: Research) -> Evidence:
    """A source that the team has given again, corrected, is checked in its new form."""
    cited, given = research.passages, turn.desk.scope.given
    read = {id_: place for found in research.findings for id_, place in found.pages.items()}
    places = {
        id_: place if place in given.values() else given.get(cited[id_].source.identity, place)
        for id_, place in read.items()
    }
    unique = list(set(places.values()))
    loaded = await together(turn.shelf.get(Page, place) for place in unique)
    pages = dict(zip(unique, loaded, strict=True))
    return Evidence(
        pages={id_: pages[place] for id_, place in places.items()},
        passages={id_: cited[id_] for id_, place in places.items() if place == read[id_]},
    )


async def with_links(
    turn: Turn, text: str, evidence: Evidence, before: Draft | None, own_words: Sequence[str]
) -> tuple[Evidence, dict[str, str]]:
    """Adds the pages that people have linked in the text, and says where on the shelf they are.

    A link that only a model has written is never followed, since a page may have planted it.
    """
    if not before or "http" not in text:
        return evidence, {}
    said = [*own_words, *(note.text for note in turn.desk.notes)]
    cites = dict.fromkeys(cite for each in await sentences_of(text) for cite in each.cites)
    known = {url: place for url, place in before.links.items() if url in cites}
    new = [
        url
        for url in cites
        if "://" in url and url not in known
        if any(unquote(url) in unquote(words) for words in said)
    ]
    read, unread = await read_linked(new, turn.fetch, folder=None)
    links = known | {url: await turn.shelf.put(page) for url, page in read.items()}
    read |= {url: await turn.shelf.get(Page, place) for url, place in known.items()}
    return Evidence({**evidence.pages, **read}, unread, evidence.passages), links


async def doubts_about(turn: Turn, text: str, research: Research) -> tuple[Finding, ...]:
    """What code alone finds wrong with a reply that cites the research."""
    if not research.passages:
        return ()
    result = await audit(text, await evidence_of(turn, research), language=turn.desk.language)
    return tuple(finding for finding in result.findings if finding.rule != "copy")
