"""A page as the checks read it. Each view of it is worked out once, when first needed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from agents.editorial.checks.text.closest import ClosestSentence
from agents.editorial.checks.text.letters import Letters
from agents.editorial.checks.text.quotations import INTERRUPTION
from agents.editorial.checks.text.wording import is_japanese, words
from agents.editorial.figures.marks import without_marks
from agents.editorial.figures.sectioned import SourceFigures
from agents.editorial.long_texts import cached_by_length, lazy_property, sections
from agents.editorial.model.evidence import Page, Passage

# Each topic, section and version is checked against the same pages, so their views are kept.
# They take some 60 bytes a character.
CACHED_CHARACTERS = 1_500_000
EMPTY_PAGE_CHARACTERS = 500

_NAME = re.compile(r"[^:：]{1,80}(?::\s|：)")


class SourceText:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.name = page.source.title or page.source.address
        self._heading = f"{page.source.title}\n\n{page.source.date}\n\n"

    @lazy_property
    def words(self) -> list[str]:
        return _words_of(self._unmarked_sections())

    @lazy_property
    def figures(self) -> SourceFigures:
        return SourceFigures(self.page.text, self._heading)

    @lazy_property
    def japanese(self) -> bool:
        return is_japanese(self.page.text)

    def says(self, parts: Sequence[str], *, may_skip_negation: bool = False) -> bool:
        """Whether the page has these runs of letters as whole words, in order and nearby."""
        return any(it.has(parts, may_skip_negation) for it in self._readings)

    def closest(self, text: str) -> tuple[float, Passage | None]:
        """How much the page's closest sentence shares with `text`, and that sentence."""
        found: ClosestSentence = self._sentences
        return found.closest(text)

    @lazy_property
    def _sentences(self) -> ClosestSentence:
        return ClosestSentence(self.page)

    @lazy_property
    def _readings(self) -> list[Letters]:
        """The page as it is written and, if that differs, with its speeches unbroken."""
        unbroken = _unbroken("".join(self._unmarked_sections()))
        others = [] if unbroken is None else [_words_of(sections(unbroken))]
        return [Letters(each) for each in (self.words, *others)]

    def _unmarked_sections(self) -> Iterator[str]:
        return map(without_marks, chain([self._heading], sections(self.page.text)))


def _unbroken(text: str) -> str | None:
    """The text without each `Name: ` that repeats the paragraph before's, and each "she said"
    inside a quotation. None if it has neither."""
    lines = [line for line in text.split("\n") if line.strip()]
    labels = [found[0] if (found := _NAME.match(line)) else "" for line in lines]
    unbroken = [INTERRUPTION.sub(" ", it) for it in map(str.removeprefix, lines, ["", *labels])]
    return None if unbroken == lines else "\n".join(unbroken)


def _words_of(parts: Iterable[str]) -> list[str]:
    """A text's words. Equal ones share an object, which cuts the memory to an eighth."""
    known: dict[str, str] = {}
    return list(chain.from_iterable(map(known.setdefault, it, it) for it in map(words, parts)))


@cached_by_length(CACHED_CHARACTERS, lambda page: EMPTY_PAGE_CHARACTERS + len(page.text))
def source_text(page: Page) -> SourceText:
    return SourceText(page)


def closest_passage(sources: Iterable[SourceText], text: str) -> Passage | None:
    nearest = (source.closest(text) for source in sources)
    return max(nearest, key=lambda found: found[0], default=(0, None))[1]


def names(sources: Iterable[SourceText]) -> str:
    return ", ".join(source.name for source in sources)
