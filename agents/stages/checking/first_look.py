"""What the judge sees first: a section's claims, with the paragraphs that bear on them.

Nothing here depends on another section, so that an unchanged one is not paid for again.
"""

from collections.abc import Iterator, Sequence

from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Sentence
from agents.sources.ranking.runs import (
    Run,
    in_parts,
    numbers_around,
    page_of,
    paragraphs,
    runs_of,
    size,
)
from agents.sources.ranking.scoring import best_passages
from agents.sources.ranking.words import indexed, meaningful_words
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.judging import Case, Claim

CLAIMS_AT_ONCE = 20
MOST_POINTERS = 3
FROM_A_LINK = 2000
"""How many characters are picked by ranking from a page that is cited as a whole."""
MOST_UNMATCHED = 0.2
"""The share of a claim's words that a passage may lack, and still all but state it."""
FOR_UNCITED = 1
"""How many paragraphs are picked by ranking for a sentence that cites nothing."""
# In bytes. So little is cheaper to show now than to leave for a second look.
SHORT_LINKED_PAGE = 8000
SHORT_REST = 1200
LONGEST_NEIGHBOUR = 400
"""The longest paragraph that is shown only for standing beside a cited one."""


def first_cases(section: Sequence[Claim], evidence: Evidence) -> Iterator[Case]:
    """The section as one case, or as several if it has too many claims or too much evidence."""
    if len(section) <= CLAIMS_AT_ONCE:
        view = _View(evidence)
        pointers = {claim.position: view.add(claim.sentence) for claim in section}
        parts = in_parts(view.runs(), evidence.room) or [[]]
        if len(parts) == 1 or len(section) == 1:
            said = evidence.statements.bearing_on(claim.sentence for claim in section)
            yield Case(section, pointers, parts[0], said, evidence)
            return
    middle = len(section) // 2
    yield from first_cases(section[:middle], evidence)
    yield from first_cases(section[middle:], evidence)


def _enough(ranked: list[Passage], claim: Sentence) -> list[Passage]:
    """The best passage alone, if it all but states the claim and the others add no word of it."""
    said = set(meaningful_words(claim.text))
    missing = said.difference(*(indexed(it.text).split() for it in ranked[:1]))
    is_stated = len(missing) <= MOST_UNMATCHED * len(said) and all(
        missing.isdisjoint(indexed(it.text).split()) for it in ranked[1:]
    )
    return ranked[:1] if is_stated else ranked


class _View:
    """The paragraphs that have been chosen from each page."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._chosen: dict[Page, set[int]] = {}
        self._loose: dict[Passage, None] = {}

    def add(self, claim: Sentence) -> list[Passage]:
        """Chooses what bears on a claim, and returns the paragraphs to look at first."""
        pages, cited, pointers = self._evidence.pages, self._evidence.passages, list[Passage]()
        for cite in (cite for cite in claim.cites if cite in pages):
            if cite in cited:
                pointers += self._take(pages[cite], cited[cite], reach=1)
            else:
                pointers += self._from_link(pages[cite], claim)
        # The paragraph before a piece of code often cites something else.
        if not claim.cites or claim.code:
            sources = self._evidence.sources
            best = best_passages(sources, claim.text, characters=FROM_A_LINK)
            for passage in best[: 1 if claim.heading else FOR_UNCITED]:
                if page := page_of(sources, passage):
                    pointers += self._take(page, passage, reach=0)
        return pointers

    def runs(self) -> list[Run]:
        found: list[Run] = [(passage,) for passage in self._loose]
        for page, chosen in self._chosen.items():
            every = paragraphs(page)
            room = min(size(every[number] for number in chosen) + SHORT_REST, self._evidence.room)
            found += runs_of(page, range(len(every)) if every.size <= room else chosen)
        return found

    def _from_link(self, page: Page, claim: Sentence) -> list[Passage]:
        every = paragraphs(page)
        best = _enough(best_passages([page], claim.text, characters=FROM_A_LINK), claim)
        if every.size <= min(SHORT_LINKED_PAGE, self._evidence.room):
            self._chosen.setdefault(page, set()).update(range(len(every)))
        # A page in another language shares no words with the claim.
        taken = [
            paragraph
            for rank, passage in enumerate(best or every[:MOST_POINTERS])
            for paragraph in self._take(page, passage, reach=0 if rank else 1)
        ]
        return taken[:MOST_POINTERS]

    def _take(self, page: Page, passage: Passage, *, reach: int) -> Run:
        every = paragraphs(page)
        if not (places := every.holding(passage)):
            self._loose[passage] = None
            return (passage,)
        beside = numbers_around(page, [passage], reach)
        context = (number for number in beside if size([every[number]]) <= LONGEST_NEIGHBOUR)
        # The opening says by whom and about what the page is.
        opening = [0] if reach else []
        own = numbers_around(page, [passage], 0)
        self._chosen.setdefault(page, set()).update(opening, context, own)
        return every[places.start : places.stop]
