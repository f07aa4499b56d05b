"""Gathers the pages behind a text's citations, for the audit to compare it with."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from agents.concurrency import together
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page
from agents.editorial.model.finding import Finding
from agents.editorial.model.research import Research
from agents.editorial.model.value import Ref
from agents.sources.linked import read_linked
from agents.stages.drafting.audit import Evidence, audit, sentences_of
from agents.stages.turn import Turn


async def evidence_of(turn: Turn, research: Research) -> Evidence:
    """The pages behind the research. One that the team has given again is used in its new form."""
    cited, given = research.passages, turn.state.scope.given
    read = {id_: ref for found in research.findings for id_, ref in found.pages.items()}
    refs = {
        id_: ref if ref in given.values() else given.get(cited[id_].source.identity, ref)
        for id_, ref in read.items()
    }
    unique = list(set(refs.values()))
    loaded = await together(turn.artifacts.get(Page, ref) for ref in unique)
    pages = dict(zip(unique, loaded, strict=True))
    return Evidence(
        pages={id_: pages[ref] for id_, ref in refs.items()},
        passages={id_: cited[id_] for id_, ref in refs.items() if ref == read[id_]},
        room=turn.services.settings.source_room,
    )


async def with_links(
    turn: Turn, text: str, evidence: Evidence, before: Draft | None, own_words: Sequence[str]
) -> tuple[Evidence, dict[str, Ref[Page]]]:
    """Adds the pages that people have linked in the text, and returns their references too.

    A link that only a model has written is never followed, since a page may have planted it.
    """
    if not before or "http" not in text:
        return evidence, {}
    said = [*own_words, *(note.text for note in turn.piece.notes)]
    cites = dict.fromkeys(cite for each in await sentences_of(text) for cite in each.cites)
    known = {url: ref for url, ref in before.links.items() if url in cites}
    new = [
        url
        for url in cites
        if "://" in url and url not in known
        if any(unquote(url) in unquote(words) for words in said)
    ]
    read, unread = await read_linked(new, turn.fetch, folder=None)
    links = known | {url: await turn.artifacts.put(page) for url, page in read.items()}
    read |= {url: await turn.artifacts.get(Page, ref) for url, ref in known.items()}
    return replace(evidence, pages={**evidence.pages, **read}, unread=unread), links


async def doubts_about(turn: Turn, text: str, research: Research) -> tuple[Finding, ...]:
    """What code alone finds wrong with a reply that cites the research."""
    if not research.passages:
        return ()
    result = await audit(text, await evidence_of(turn, research), language=turn.language)
    return tuple(finding for finding in result.findings if finding.rule != "copy")
