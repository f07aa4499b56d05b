"""Finds what the team has said that a sentence could be restating."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from agents.editorial.figures.claims import claimed_figures
from agents.editorial.figures.stated import figures_of_draft
from agents.editorial.model.finding import Sentence
from agents.editorial.model.notes import Note
from agents.sources.ranking.words import meaningful_words

SHARED_WORDS = 0.4
"""The share of a claim's words that a statement must have to be shown with it."""
# Each sentence of an uploaded edit is a statement, so there can be thousands.
MOST_HOLDERS = 40
"""A word that more statements have tells nothing. Up to this many statements are all tried."""
CANDIDATES = 3


class Statements:
    def __init__(self, said: Sequence[Note]) -> None:
        self._said = said
        self._by_text = {note.text: number for number, note in enumerate(said)}
        self._words = [set(meaningful_words(note.text)) for note in said]
        self._figures = cache(lambda number: figures_of_draft(said[number].text))
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self._words):
            for word in words:
                self._holders[word].append(number)

    def bearing_on(self, claims: Iterable[Sentence]) -> list[Note]:
        """Those that share a figure, or many words, with a claim that cites nothing itself."""
        numbers = {n for claim in claims if not claim.cites_itself for n in self._close_to(claim)}
        return [self._said[number] for number in sorted(numbers)]

    def _close_to(self, claim: Sentence) -> list[int]:
        if claim.text in self._by_text:
            return [self._by_text[claim.text]]
        words = set(meaningful_words(claim.text))
        figures = [it.figure for it in claimed_figures(claim) if it.needs_citation]
        return [
            number
            for number in self._candidates(words)
            if len(words & self._words[number]) >= max(2, SHARED_WORDS * len(words))
            or any(self._figures(number).bears_out(figure) for figure in figures)
        ]

    def _candidates(self, words: set[str]) -> Iterable[int]:
        if len(self._said) <= MOST_HOLDERS:
            return range(len(self._said))
        holders = (self._holders.get(word, ()) for word in sorted(words))
        shared = Counter(n for some in holders if len(some) <= MOST_HOLDERS for n in some)
        return [number for number, _ in shared.most_common(CANDIDATES)]
