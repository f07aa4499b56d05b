"""A page as the checks read it. Each view of it is worked out once, when first needed."""

import math
import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from cachetools import LRUCache, cached

from agents.editorial.checks.letters import Letters
from agents.editorial.checks.quotations import INTERRUPTION
from agents.editorial.checks.wording import is_japanese, terms, words
from agents.editorial.document.sentences import sentences
from agents.editorial.figures.marks import without_marks
from agents.editorial.figures.stated import StatedFigures
from agents.editorial.model.evidence import Page, Passage

LONGEST_EXCERPT = 600
# A term in more sentences than this tells little, and would make each search grow with the page.
MOST_HOLDERS = 50
# Each topic, section and version is checked against the same pages, so their views are kept.
# They take some 60 bytes a character.
CACHED_CHARACTERS = 1_500_000
EMPTY_PAGE_CHARACTERS = 500

_EXCERPT = re.compile(rf"(?s).{{1,{LONGEST_EXCERPT}}}(?:\s|\Z)|.{{{LONGEST_EXCERPT}}}")
_NAME = re.compile(r"[^:：]{1,80}(?::\s|：)")


class SourceText:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.name = page.source.title or page.source.address
        self.text = without_marks(f"{page.source.title}\n\n{page.source.date}\n\n{page.text}")

    @cached_property
    def words(self) -> list[str]:
        return words(self.text)

    @cached_property
    def figures(self) -> StatedFigures:
        return StatedFigures(self.text)

    @cached_property
    def japanese(self) -> bool:
        return is_japanese(self.page.text)

    def says(self, parts: Sequence[str], *, may_skip_negation: bool = False) -> bool:
        """Whether the page has these runs of letters as whole words, in order and nearby."""
        return any(it.has(parts, may_skip_negation) for it in self._readings)

    def closest(self, text: str) -> tuple[float, Passage | None]:
        """How much the page's closest sentence shares with `text`, and that sentence."""
        excerpts, holders = self._excerpts
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(terms(text)):
            if len(positions := holders.get(term, ())) <= MOST_HOLDERS:
                for position in positions:
                    scores[position] += math.log(1 + MOST_HOLDERS / len(positions))
        if not scores:
            return 0, None
        best = max(scores, key=scores.__getitem__)
        start, excerpt = excerpts[best]
        return scores[best], self.page.passage(start, excerpt)

    @cached_property
    def _readings(self) -> list[Letters]:
        """The page as it is written and, if that differs, without each `Name: ` that repeats the
        paragraph before's and each "she said" inside a quotation, so that a speech is unbroken."""
        lines = [line for line in self.text.split("\n") if line.strip()]
        labels = [found[0] if (found := _NAME.match(line)) else "" for line in lines]
        unbroken = [INTERRUPTION.sub(" ", it) for it in map(str.removeprefix, lines, ["", *labels])]
        others = [] if unbroken == lines else [words("\n".join(unbroken))]
        return [Letters(each) for each in (self.words, *others)]

    @cached_property
    def _excerpts(self) -> tuple[list[tuple[int, str]], dict[str, list[int]]]:
        """The page's sentences, each with where it starts, and those that hold each term."""
        parts = [part for it in sentences(self.page.text) for part in _EXCERPT.findall(it)]
        starts = accumulate(map(len, parts), initial=0)
        excerpts = [
            (start + len(part) - len(part.lstrip()), part.strip())
            for start, part in zip(starts, parts, strict=False)
        ]
        holders = defaultdict(list)
        for position, (_, excerpt) in enumerate(excerpts):
            for term in terms(excerpt):
                holders[term].append(position)
        return excerpts, holders


def _room_taken(source: SourceText) -> int:
    """A page's weight in the cache. It is capped, since the longest cost most to read again."""
    return min(EMPTY_PAGE_CHARACTERS + len(source.text), CACHED_CHARACTERS * 2 // 3)


@cached(LRUCache(CACHED_CHARACTERS, _room_taken), lock=threading.Lock())
def source_text(page: Page) -> SourceText:
    return SourceText(page)


def closest_passage(sources: Iterable[SourceText], text: str) -> Passage | None:
    nearest = (source.closest(text) for source in sources)
    return max(nearest, key=lambda found: found[0], default=(0, None))[1]


def names(sources: Iterable[SourceText]) -> str:
    return ", ".join(source.name for source in sources)
