"""Chooses the passages that bear most on a query."""

import math
import sqlite3
import threading
import weakref
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache, cached, cachedmethod

from agents.editorial.model.evidence import Page, Passage
from agents.sources.ranking.passages import passages_with_headings
from agents.sources.ranking.words import TOKENIZER, indexed, meaningful_words, query_words, weight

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
    passage: Passage
    context: str
    weight: float


class _WordScores(NamedTuple):
    """The rows that hold a word, and what it adds to them and to their neighbours."""

    holders: Sequence[int]
    rows: Sequence[int]
    scores: Sequence[float]


def best_passages(pages: Sequence[Page], query: str, *, characters: int) -> list[Passage]:
    """The passages that match a query, best first, up to `characters` of text in all."""
    chosen = []
    for passage in _index_of(tuple(pages)).ranked(query):
        if len(passage.text) <= characters:
            characters -= len(passage.text)
            chosen.append(passage)
    return chosen


class _Index:
    def __init__(self, pages: Sequence[Page]) -> None:
        characters = EMPTY_INDEX_CHARACTERS + sum(len(page.text) for page in pages)
        self.size = min(characters, CACHED_CHARACTERS * 2 // 3)
        """Its weight in the cache. It is capped, since the largest cost most to build again."""
        self._candidates = _candidates(pages)
        self._lock = threading.Lock()
        self._words: LRUCache[object, _WordScores] = LRUCache(
            SCORES_PER_ROW * len(self._candidates), lambda word: SCORES_PER_ROW + len(word.rows)
        )
        self._table = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._table.close)
        self._table.execute(
            f"CREATE VIRTUAL TABLE p USING fts5(text, context, content='', tokenize='{TOKENIZER}')"
        )
        with self._table:
            self._table.executemany(
                "INSERT INTO p (rowid, text, context) VALUES (?, ?, ?)",
                (
                    (row, indexed(candidate.passage.text), indexed(candidate.context))
                    for row, candidate in enumerate(self._candidates)
                ),
            )

    def ranked(self, query: str) -> list[Passage]:
        scores = [0.0] * len(self._candidates)
        words = {word: self._word(word) for word in query_words(query)}
        for word in words.values():
            for row, score in zip(word.rows, word.scores, strict=True):
                scores[row] += score
        matches = sorted(set().union(*(words[word].holders for word in meaningful_words(query))))
        matches.sort(key=scores.__getitem__, reverse=True)
        return [self._candidates[row].passage for row in matches]

    @cachedmethod(lambda self: self._words, lock=lambda self: self._lock)
    def _word(self, word: str) -> _WordScores:
        candidates, hits = self._candidates, self._hits(word)
        worth = weight(word) * _rarity_correction(len(hits), len(candidates))
        shared = _shared_with_neighbours(hits, candidates)
        scores = (score * worth * candidates[row].weight for row, score in shared.items())
        return _WordScores(array("i", hits), array("i", shared), array("d", scores))

    def _hits(self, word: str) -> dict[int, float]:
        with self._lock:
            search = "SELECT rowid, -bm25(p, :weight, :weight) FROM p WHERE p MATCH :word"
            values = {"weight": FIRST_MENTION_WEIGHT, "word": f'"{word}"'}
            return dict(self._table.execute(search, values))


@cached(LRUCache(CACHED_CHARACTERS, lambda index: index.size), condition=threading.Condition())
def _index_of(pages: tuple[Page, ...]) -> _Index:
    return _Index(pages)


def _candidates(pages: Sequence[Page]) -> list[_Candidate]:
    distinct: dict[str, _Candidate] = {}
    for page in pages:
        for index, (heading, passage) in enumerate(passages_with_headings(page)):
            context = f"{page.source.title[:LONGEST_CONTEXT]}\n{heading[:LONGEST_CONTEXT]}"
            candidate = _Candidate(passage, context, 1 + OPENING_BONUS / (1 + index / 4))
            distinct.setdefault(" ".join(passage.text.casefold().split()), candidate)
    return list(distinct.values())


def _shared_with_neighbours(
    hits: dict[int, float], candidates: list[_Candidate]
) -> dict[int, float]:
    shared = dict(hits)
    for row, score in hits.items():
        address = candidates[row].passage.source.address
        for beside in (row - 1, row + 1):
            exists = 0 <= beside < len(candidates)
            if exists and candidates[beside].passage.source.address == address:
                shared[beside] = max(shared.get(beside, 0), score * NEIGHBOUR_SHARE)
    return shared


def _rarity_correction(hits: int, total: int) -> float:
    """The factor that swaps FTS5's inverse document frequency for one that stays above zero.

    FTS5 gives no weight to a word that half the rows hold, which is common among a few pages.
    """
    odds = (total - hits + 0.5) / (hits + 0.5)
    return math.log1p(odds) / max(math.log(odds), 1e-6)
