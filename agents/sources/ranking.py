"""Chooses the passages that bear most on a query."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from agents.editorial.evidence import Page, Passage
from agents.sources.passages import passages_with_headings
from agents.sources.words import TOKENIZER, any_of, indexed, meaningful_words, query_words, weight

# Pages tend to open with their main facts. The bonus has halved by the fifth passage.
OPENING_BONUS = 1.0
# A passage often leaves its subject to the one beside it.
NEIGHBOUR_SHARE = 0.2
LONGEST_CONTEXT = 200


class _Candidate(NamedTuple):
    passage: Passage
    context: str
    weight: float


def best_passages(pages: Sequence[Page], query: str, *, characters: int) -> list[Passage]:
    """Best first, with texts that add up to no more than `characters`."""
    chosen = []
    for passage in _ranked(_candidates(pages), query):
        if len(passage.text) <= characters:
            characters -= len(passage.text)
            chosen.append(passage)
    return chosen


def _candidates(pages: Sequence[Page]) -> list[_Candidate]:
    distinct: dict[str, _Candidate] = {}
    for page in pages:
        for place, (heading, passage) in enumerate(passages_with_headings(page)):
            context = f"{page.source.title[:LONGEST_CONTEXT]}\n{heading[:LONGEST_CONTEXT]}"
            candidate = _Candidate(passage, context, 1 + OPENING_BONUS / (1 + place / 4))
            distinct.setdefault(" ".join(passage.text.casefold().split()), candidate)
    return list(distinct.values())


def _ranked(candidates: list[_Candidate], query: str) -> list[Passage]:
    scores: dict[int, float] = defaultdict(float)
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(f"CREATE VIRTUAL TABLE p USING fts5(text, context, tokenize='{TOKENIZER}')")
        index.executemany(
            "INSERT INTO p (rowid, text, context) VALUES (?, ?, ?)",
            (
                (row, indexed(candidate.passage.text), indexed(candidate.context))
                for row, candidate in enumerate(candidates)
            ),
        )
        search = "SELECT rowid, -bm25(p) FROM p WHERE p MATCH ?"
        for word in query_words(query):
            hits = index.execute(search, (any_of([word]),)).fetchall()
            worth = weight(word) * _rarity_correction(len(hits), len(candidates))
            for row, score in _shared_with_neighbours(dict(hits), candidates).items():
                scores[row] += score * worth * candidates[row].weight
        matches = [row for row, _ in index.execute(search, (any_of(meaningful_words(query)),))]
    return [candidates[row].passage for row in sorted(matches, key=lambda row: (-scores[row], row))]


def _shared_with_neighbours(
    hits: dict[int, float], candidates: list[_Candidate]
) -> dict[int, float]:
    shared = dict(hits)
    for row, score in hits.items():
        address = candidates[row].passage.source.address
        for beside in (row - 1, row + 1):
            if (
                0 <= beside < len(candidates)
                and candidates[beside].passage.source.address == address
            ):
                shared[beside] = max(shared.get(beside, 0), score * NEIGHBOUR_SHARE)
    return shared


def _rarity_correction(hits: int, total: int) -> float:
    """FTS5 gives no weight to a word that half the rows hold, which is common among a few pages.

    This swaps its inverse document frequency for one that stays above zero.
    """
    odds = (total - hits + 0.5) / (hits + 0.5)
    return math.log1p(odds) / max(math.log(odds), 1e-6)
