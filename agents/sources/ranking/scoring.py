"""Chooses the passages that bear most on a query."""

import math
import sqlite3
import threading
import weakref
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache, cachedmethod

from agents.editorial.long_texts import cached_by_length
from agents.editorial.model.evidence import Page, Passage
from agents.sources.ranking.passages import passage_texts
from agents.sources.ranking.words import TOKENIZER, meaningful_words, query_words, to_index, weight
from agents.stopping import stoppable

# Pages tend to open with their main facts. The bonus has halved by the fifth passage.
OPENING_BONUS = 1.0
# A passage often leaves its subject to the one beside it.
NEIGHBOUR_SHARE = 0.2
# In so short a text, saying a word twice means little. This takes BM25's k1 from 1.2 to 0.3.
FIRST_MENTION_WEIGHT = 4
LONGEST_CONTEXT = 200
# The review asks about the same pages once for each claim, so their indexes are kept.
CACHED_CHARACTERS = 8_000_000
EMPTY_INDEX_CHARACTERS = 50_000
# Claims share their commonest words, which cost most to look up. Their scores are kept.
SCORES_PER_ROW = 32


class _Candidate(NamedTuple):
    page: int
    start: int
    stop: int
    weight: float


class _WordScores(NamedTuple):
    """The rows that hold a word, and what it adds to them and to their neighbours."""

    holders: Sequence[int]
    rows: Sequence[int]
    scores: Sequence[float]


def best_passages(pages: Sequence[Page], query: str, *, characters: int) -> list[Passage]:
    """The passages that match a query, best first, up to `characters` of text in all."""
    spans = best_spans(pages, query, characters=characters)
    return [page.passage(start, page.text[start:stop]) for page, start, stop in spans]


def best_spans(
    pages: Sequence[Page], query: str, *, characters: int
) -> Iterator[tuple[Page, int, int]]:
    """The same passages, each as its page and where it starts and stops there."""
    for number, start, stop, _ in _index_of(tuple(pages)).ranked(query):
        if stop - start <= characters:
            characters -= stop - start
            yield pages[number], start, stop


class _Index:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._candidates: list[_Candidate] = []
        self._addresses = [page.source.address for page in pages]
        self._lock = threading.Lock()
        self._table = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._table.close)
        self._table.execute(
            f"CREATE VIRTUAL TABLE p USING fts5(text, context, content='', tokenize='{TOKENIZER}')"
        )
        with self._table:
            for candidate, text, context in _candidates(pages):
                row = len(self._candidates), to_index(text), context
                self._table.execute("INSERT INTO p (rowid, text, context) VALUES (?, ?, ?)", row)
                self._candidates.append(candidate)
        self._words: LRUCache[object, _WordScores] = LRUCache(
            SCORES_PER_ROW * len(self._candidates), lambda word: SCORES_PER_ROW + len(word.rows)
        )

    def ranked(self, query: str) -> list[_Candidate]:
        scores = [0.0] * len(self._candidates)
        words = {word: self._word(word) for word in stoppable(query_words(query))}
        for word in words.values():
            for row, score in zip(word.rows, word.scores, strict=True):
                scores[row] += score
        matches = sorted(set().union(*(words[word].holders for word in meaningful_words(query))))
        matches.sort(key=scores.__getitem__, reverse=True)
        return [self._candidates[row] for row in matches]

    @cachedmethod(lambda self: self._words, lock=lambda self: self._lock)
    def _word(self, word: str) -> _WordScores:
        candidates, hits = self._candidates, self._hits(word)
        worth = weight(word) * _rarity_correction(len(hits), len(candidates))
        shared = _shared_with_neighbours(hits, candidates, self._addresses)
        scores = (score * worth * candidates[row].weight for row, score in shared.items())
        return _WordScores(array("i", hits), array("i", shared), array("d", scores))

    def _hits(self, word: str) -> dict[int, float]:
        with self._lock:
            search = "SELECT rowid, -bm25(p, :weight, :weight) FROM p WHERE p MATCH :word"
            values = {"weight": FIRST_MENTION_WEIGHT, "word": f'"{word}"'}
            return dict(self._table.execute(search, values))


def _length(pages: Sequence[Page]) -> int:
    return EMPTY_INDEX_CHARACTERS + sum(len(page.text) for page in pages)


@cached_by_length(CACHED_CHARACTERS, _length)
def _index_of(pages: tuple[Page, ...]) -> _Index:
    return _Index(pages)


def _candidates(pages: Sequence[Page]) -> Iterator[tuple[_Candidate, str, str]]:
    """Each distinct passage, with its text and the indexed words of its title and heading."""
    seen: set[int] = set()  # Hashes, so that a long page is not held twice.
    context_words = lru_cache(1)(to_index)
    for number, page in enumerate(pages):
        for index, (heading, start, text) in enumerate(stoppable(passage_texts(page))):
            if (wording := hash(" ".join(text.casefold().split()))) not in seen:
                seen.add(wording)
                context = f"{page.source.title[:LONGEST_CONTEXT]}\n{heading[:LONGEST_CONTEXT]}"
                bonus = OPENING_BONUS / (1 + index / 4)
                candidate = _Candidate(number, start, start + len(text), 1 + bonus)
                yield candidate, text, context_words(context)


def _shared_with_neighbours(
    hits: dict[int, float], candidates: list[_Candidate], addresses: Sequence[str]
) -> dict[int, float]:
    shared = dict(hits)
    for row, score in hits.items():
        address = addresses[candidates[row].page]
        for beside in (row - 1, row + 1):
            exists = 0 <= beside < len(candidates)
            if exists and addresses[candidates[beside].page] == address:
                shared[beside] = max(shared.get(beside, 0), score * NEIGHBOUR_SHARE)
    return shared


def _rarity_correction(hits: int, total: int) -> float:
    """The factor that swaps FTS5's inverse document frequency for one that stays above zero.

    FTS5 gives no weight to a word that half the rows hold, which is common among a few pages.
    """
    odds = (total - hits + 0.5) / (hits + 0.5)
    return math.log1p(odds) / max(math.log(odds), 1e-6)
