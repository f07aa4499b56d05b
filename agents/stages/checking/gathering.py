"""Gathers the sources of a draft that a person wrote: those it links to, names or came with."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from agents.editorial.document.claims import read_sentences
from agents.editorial.document.claims.authored import Authored
from agents.editorial.document.claims.entries import entries
from agents.editorial.document.claims.marks import is_dangling
from agents.editorial.document.tree import parse
from agents.editorial.model.evidence import Page
from agents.sources.files.drafts import dialect_of
from agents.sources.given import same_file, source_named
from agents.sources.linked import (
    NO_SOURCE,
    Fetch,
    Readings,
    address_of,
    pages_and_causes,
    read_linked,
    read_named,
)
from agents.sources.site.locating import Site
from agents.stages.checking.evidence import Evidence


class Manuscript(NamedTuple):
    """A draft that a person wrote."""

    text: str
    name: str
    author: str
    site: Site | None = None
    """Where its file is. Without one, the disk is never touched."""
    passages: frozenset[str] = frozenset()
    """The ids that it may cite by marker, which the caller has the pages for."""


async def gather(
    draft: Manuscript, fetch: Fetch, given: Mapping[str, Page | str], *, room: int
) -> Evidence:
    """`given` has the sources that came with the draft, or the cause for one that was not read."""
    site = draft.site
    authored = await asyncio.to_thread(_authored, draft, given, site)
    sentences = await asyncio.to_thread(read_sentences, draft.text, authored)
    cites = dict.fromkeys(it for each in sentences for it in each.cites if not is_dangling(it))
    cites = {it: None for it in cites if it not in draft.passages}
    names = {name for _, name in authored.named}
    links = [cite for cite in cites if cite not in names]
    linked, unread = await read_linked(links, fetch, site)
    on_disk = [cite for cite in cites if cite in names and cite not in given]
    found: Readings = {**linked, **unread, **await read_named(on_disk, site)}
    found |= {cite: given[cite] for cite in cites if cite in names and cite in given}
    for link, cause in unread.items():
        is_lost = cause in ("no_file", "ambiguous", "not_web") and "://" not in link
        if is_lost and (address := same_file(address_of(link), given)):
            found[link] = given[address]
    idle_links = frozenset(cite for cite, it in found.items() if it == NO_SOURCE)
    pages, causes = pages_and_causes(found)
    # A file that is both cited and given is one source.
    known = {page.text: page for page in pages.values()}
    others = [known.get(it.text, it) for it in given.values() if isinstance(it, Page)]
    extra = {f"given:{number}": page for number, page in enumerate(others)}
    return Evidence(
        pages | extra,
        {cite: it for cite, it in causes.items() if it != NO_SOURCE},
        room=room,
        author=draft.author,
        authored=replace(authored, idle_links=idle_links),
        given=tuple(extra),
    )


def _authored(draft: Manuscript, given: Mapping[str, Page | str], site: Site | None) -> Authored:
    dialect = dialect_of(draft.name)
    unlinked = (entry.text for entry in entries(parse(draft.text, dialect)) if not entry.links)
    named = ((text, source_named(text, given, site)) for text in unlinked)
    shared = bool(site and site.shares_links)
    known = frozenset(pair for pair in named if pair[1])
    return Authored(dialect, known, shares_links=shared, passages=draft.passages)
