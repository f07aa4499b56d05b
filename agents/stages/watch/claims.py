"""The claims of a signed version whose sources can be read again, and whether those stand."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from agents.editorial.checks.text.wording import terms, words
from agents.editorial.document.claims import read_sentences
from agents.editorial.document.claims.authored import Authored
from agents.editorial.document.sentences import sentences
from agents.editorial.model.audit import Audit
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page, Passage, Source
from agents.editorial.model.finding import NOT_BACKED
from agents.sources.files.drafts import dialect_of
from agents.sources.linked import address_of
from agents.sources.ranking.scoring import best_passages
from agents.stages.turn import Turn

PASSAGE_CHARACTERS = 1200
SHARED_TERMS = 2
"""A source's sentence bears on a claim if they share this many."""


@dataclass(frozen=True)
class Cited:
    """A claim and one passage that it rests on."""

    claim: str
    passage: Passage

    @property
    def address(self) -> str:
        return self.passage.source.url or self.passage.source.address

    def wording(self, passage: Passage | None) -> list[str]:
        """The passage's sentences on the claim, without a date or a menu that stands by them."""
        said = [
            it for line in (passage.text if passage else "").split("\n\n") for it in sentences(line)
        ]
        wanted = terms(self.claim)
        bearing = [it for it in said if len(terms(it) & wanted) >= SHARED_TERMS]
        return [bare(sentence) for sentence in bearing or said]

    def stands_in(self, bare_page: str) -> bool:
        return all(sentence in bare_page for sentence in self.wording(self.passage))

    def now_in(self, page: Page) -> Passage | None:
        return closest(page, f"{self.claim} {self.passage.text}")


@dataclass(frozen=True)
class Claims:
    every: list[str]
    """All of the version's sentences."""
    watched: list[Cited]
    unwatched: int
    """How many cited sources cannot be read again."""


async def claims_of(turn: Turn, draft: Draft) -> Claims:
    """A version's claims. Those that were in doubt when it was signed are not watched."""
    passages = await turn.passages_of(draft)
    linked = await turn.pages_by_name(draft.links)
    doubted = not_backed(draft.audit)

    def find() -> tuple[list[str], list[Cited]]:
        authored, cited = None, []
        if draft.origin:
            authored = Authored(dialect_of(draft.origin.name), passages=frozenset(passages))
        said = read_sentences(draft.text, authored)
        for sentence in (it for it in said if it.text not in doubted and not it.aside):
            for cite in sentence.cites:
                page = linked.get(cite) or linked.get(address_of(cite))
                if passage := passages.get(cite) or (page and closest(page, sentence.text)):
                    cited.append(Cited(sentence.text, passage))
        return [sentence.text for sentence in said], cited

    every, cited = await asyncio.to_thread(find)
    sources = {each.passage.source for each in cited}
    readable = set(await _readable(turn, sources))
    watched = [each for each in cited if each.passage.source in readable]
    return Claims(every, watched, len(sources - readable))


def not_backed(audit: Audit) -> set[str]:
    return {it.text for it in audit.findings if it.rule in NOT_BACKED}


def closest(page: Page, text: str) -> Passage | None:
    return next(iter(best_passages([page], text, characters=PASSAGE_CHARACTERS)), None)


def bare(text: str) -> str:
    """The text's words alone, so that spacing and markup make no difference."""
    return f" {' '.join(words(text))} "


async def _readable(turn: Turn, sources: Iterable[Source]) -> list[Source]:
    """Web pages and, unless outsiders would see them, the library's files. No attachment."""
    library = bool(turn.services.library) and not turn.reaches_outsiders
    given = await turn.pages(turn.state.scope.given.values())
    attached = {page.source.address for page in given if not page.from_library}
    return [it for it in sources if it.url or (library and it.address not in attached)]
