"""Finds the sentence of a page that is most like a claim."""

import heapq
import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from agents.editorial.checks.text.wording import terms
from agents.editorial.document.sentences import sentences
from agents.editorial.long_texts import lazy_property, sections
from agents.editorial.model.evidence import Page, Passage

LONGEST_EXCERPT = 600
# A term in more sentences than this tells little, and would make each search grow with the page.
MOST_HOLDERS = 50
SECTIONS_SEARCHED = 8
"""Of a very long page, only so many are split into sentences for one claim."""

_EXCERPT = re.compile(rf"(?s).{{1,{LONGEST_EXCERPT}}}(?:\s|\Z)|.{{{LONGEST_EXCERPT}}}")


class ClosestSentence:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._starts = list(accumulate(map(len, sections(page.text)), initial=0))
        self._sections_with: dict[str, list[int]] = {}
        self._indexes: dict[int, tuple[Sequence[int], dict[str, list[int]]]] = {}

    def closest(self, text: str) -> tuple[float, Passage | None]:
        """How much the closest sentence shares with `text`, and that sentence."""
        wanted = sorted(terms(text))
        indexes = [self._index(number) for number in self._likeliest(wanted)]
        spans = (
            [(starts[n], starts[n + 1]) for starts, holders in indexes for n in holders.get(it, ())]
            for it in wanted
        )
        scores: dict[tuple[int, int], float] = defaultdict(float)
        for holding in (it for it in spans if len(it) <= MOST_HOLDERS):
            for span in holding:
                scores[span] += math.log(1 + MOST_HOLDERS / len(holding))
        if not scores:
            return 0, None
        start, stop = best = max(scores, key=scores.__getitem__)
        part = self._page.text[start:stop]
        return scores[best], self._page.passage(stop - len(part.lstrip()), part.strip())

    def _likeliest(self, wanted: Iterable[str]) -> list[int]:
        """The sections that have most of the terms, with the rare ones counting most."""
        scores = [0.0] * (len(self._starts) - 1)
        for term in wanted if len(scores) > SECTIONS_SEARCHED else ():
            if term not in self._sections_with:
                letters = term.encode()
                found = [n for n, it in enumerate(self._folded) if letters in it]
                self._sections_with[term] = found
            for number in (holding := self._sections_with[term]):
                scores[number] += math.log(len(scores) / len(holding))
        return sorted(heapq.nlargest(SECTIONS_SEARCHED, range(len(scores)), scores.__getitem__))

    @lazy_property
    def _folded(self) -> list[bytes]:
        """As bytes, since one wide character would double a string's size."""
        return [it.casefold().encode(errors="replace") for it in sections(self._page.text)]

    def _index(self, section: int) -> tuple[Sequence[int], dict[str, list[int]]]:
        """Where each of a section's sentences starts, and the first few that hold each term."""
        if section not in self._indexes:
            start, stop = self._starts[section : section + 2]
            starts, holders = array("q", [start]), defaultdict[str, list[int]](list)
            every = sentences(self._page.text[start:stop])
            for position, part in enumerate(part for it in every for part in _EXCERPT.findall(it)):
                starts.append(starts[-1] + len(part))
                for term in terms(part):
                    if len(found := holders[term]) <= MOST_HOLDERS:
                        found.append(position)
            self._indexes[section] = starts, holders
        return self._indexes[section]
