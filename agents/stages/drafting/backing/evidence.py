"""Gathers the pages behind a text's citations, for the audit to compare it with."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import unquote

from agents.editorial.document.display.markdown import cited
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import Note
from agents.editorial.model.research import Research
from agents.editorial.model.value import Ref, fingerprint
from agents.sources.linked import read_linked
from agents.sources.ranking.runs import page_of, paragraphs
from agents.stages.checking.audit import audit, sentences_of
from agents.stages.checking.evidence import Evidence
from agents.stages.drafting.backing.pages import pages_behind
from agents.stages.turn import Turn


async def evidence_of(turn: Turn, research: Research, before: Draft | None = None) -> Evidence:
    """Every passage of the pages behind the research, and what people have said themselves."""
    read = list(await pages_behind(turn, research, before))
    earlier = research.passages | (await turn.passages_of(before) if before else {})
    passages = await asyncio.to_thread(_Citable, read, earlier)
    own = [it for it in before.audit.own if not it.on_trust] if before else []
    said = [
        *(turn.piece.brief.statements if turn.piece.brief else ()),
        *research.notes,
        *(Note(id=fingerprint(it.text, length=7), author=it.by, text=it.text) for it in own),
        *turn.piece.members_notes,
    ]
    room = turn.services.settings.source_room
    return Evidence(passages.pages, passages=passages, said=said, vouched=own, room=room)


async def sources_have_changed(turn: Turn, draft: Draft) -> bool:
    """Whether a page that the draft was checked against has been replaced, or is no source now."""
    research = await turn.research(behind=draft)
    then = await pages_behind(turn.with_scope(research.scope), research)
    return not then.keys() <= (await pages_behind(turn, await turn.research())).keys()


def cited_passages(text: str, passages: Mapping[str, Passage]) -> tuple[Passage, ...]:
    return tuple(passages[id_] for id_ in cited(text) if id_ in passages)


class _Citable(Mapping[str, Passage]):
    """The passage behind each id: a paragraph of a page that was read, or an earlier passage."""

    def __init__(self, read: Sequence[Page], earlier: Mapping[str, Passage]) -> None:
        self._paragraphs = {page: paragraphs(page) for page in read}
        self._earlier: dict[str, Passage] = {}
        self.pages = {
            id_: page for page, it in self._paragraphs.items() for id_ in it.numbers_by_id
        }
        """The page behind each id. A passage that its page no longer has keeps the page."""
        for id_, passage in earlier.items():
            if id_ not in self.pages:
                namesakes = [it for it in read if it.source.identity == passage.source.identity]
                if page := page_of(namesakes, passage):
                    self.pages[id_], self._earlier[id_] = page, passage
                elif namesakes:
                    self.pages[id_] = namesakes[0]

    def __getitem__(self, id_: str) -> Passage:
        every = self._paragraphs[self.pages[id_]]
        return self._earlier.get(id_) or every[every.numbers_by_id[id_]]

    def __iter__(self) -> Iterator[str]:
        return (id_ for id_, page in self.pages.items() if self._has(page, id_))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _has(self, page: Page, id_: str) -> bool:
        return id_ in self._earlier or id_ in self._paragraphs[page].numbers_by_id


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
    read, unread = await read_linked(new, turn.fetch, site=None)
    links = known | {url: await turn.artifacts.put(page) for url, page in read.items()}
    read |= {url: await turn.artifacts.get(Page, ref) for url, ref in known.items()}
    return replace(evidence, pages={**evidence.pages, **read}, unread=unread), links


async def doubts_about(
    turn: Turn, text: str, research: Research, draft: Draft | None = None
) -> tuple[Finding, ...]:
    """What code alone finds wrong with a reply that cites the research."""
    evidence = await evidence_of(turn, research, draft)
    if not evidence.pages:
        return ()
    return (await audit(text, replace(evidence, may_copy=True), language=turn.language)).findings
