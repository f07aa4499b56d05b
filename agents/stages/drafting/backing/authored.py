"""The evidence for a piece that the team wrote: it cites as people do, and its facts are theirs."""

import asyncio
from dataclasses import replace
from urllib.parse import unquote

from agents.editorial.document.claims import read_sentences
from agents.editorial.document.claims.authored import Authored
from agents.editorial.model.evidence import Page
from agents.editorial.model.origin import Origin
from agents.editorial.model.value import Ref
from agents.sources.files.readers import UnreadableError
from agents.sources.linked import NO_SOURCE
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.gathering import Manuscript, gather
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Turn


async def as_authored(
    turn: Turn, proposal: Proposal, origin: Origin, desks: Evidence
) -> tuple[Evidence, dict[str, Ref[Page]]]:
    """The desk's evidence with the author's added, and the pages behind the author's links."""
    before = proposal.before
    as_given = (await turn.draft(1)).text if before else proposal.text
    written = "\n\n".join([as_given, *proposal.own_words])
    said = "\n\n".join([written, *(note.text for note in desks.said)])
    links = dict(before.links) if before else {}

    async def fetch(url: str) -> Page:
        if not origin.checked:
            raise UnreadableError(NO_SOURCE)
        if url not in links:
            if unquote(url).partition("//")[2] not in unquote(said):
                raise UnreadableError("not_web")
            links[url] = await turn.steps.put(await turn.fetch(url))
        return await turn.artifacts.get(Page, links[url])

    given = await turn.sources_by_address()
    text = Manuscript(proposal.text, origin.name, origin.author, None, frozenset(desks.passages))
    theirs = await gather(text, fetch, given, room=desks.room)
    assert theirs.authored
    authored, unread, on_trust = theirs.authored, theirs.unread, frozenset[str]()
    if not origin.checked:
        authored, unread = replace(authored, idle_links=authored.idle_links | set(unread)), {}
        on_trust = await asyncio.to_thread(_on_trust, proposal, written, authored)
    both = replace(
        theirs,
        pages={**desks.pages, **theirs.pages},
        unread=unread,
        passages=desks.passages,
        said=desks.said,
        vouched=desks.vouched,
        authored=authored,
        as_written=said,
        on_trust=on_trust,
    )
    return both, dict(sorted(links.items()))


def _on_trust(proposal: Proposal, written: str, authored: Authored) -> frozenset[str]:
    """The author's sentences, as they wrote them or as a copy-edit has left them."""
    theirs = {it.text for it in read_sentences(written, authored)}
    if before := proposal.before:
        theirs |= {it.text for it in before.audit.own if it.on_trust}
        old, new = (read_sentences(text, authored) for text in (before.text, proposal.text))
        # Where the desk has written some of it, which new sentence was whose is not known.
        if proposal.only_wording and all(it.text in theirs for it in old):
            theirs |= {it.text for it in new}
    return frozenset(theirs)
