"""Chooses the passages that bear most on a query."""

import heapq
import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing

from agents.editorial.evidence import Page, Passage
from agents.sources.passages import passages_with_headings
from agents.sources.words import TOKENIZER, any_of, indexed, meaningful, query_words

CONTEXT_WEIGHT = 0.3
# A word counts for less each time a chosen passage holds it, so every part of a query gets a turn.
REPEAT_WEIGHT = 0.7

Scores = dict[int, dict[str, float]]
"""For each passage's position, what each word of the query adds to its score."""


def best_passages(pages: Sequence[Page], query: str, *, characters: int) -> list[Passage]:
    """Best first, with texts that add up to no more than `characters`."""
    distinct: dict[str, tuple[str, Passage]] = {}
    for page in pages:
        for heading, passage in passages_with_headings(page):
            context = f"{page.source.title[:200]}\n{heading[:200]}"
            distinct.setdefault(" ".join(passage.text.casefold().split()), (context, passage))
    candidates = list(distinct.values())
    scores = _scores(candidates, query_words(query))
    return list(_choose([passage for _, passage in candidates], scores, characters))


def _scores(candidates: list[tuple[str, Passage]], words: list[str]) -> Scores:
    scores: Scores = defaultdict(dict)
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(f"CREATE VIRTUAL TABLE p USING fts5(text, context, tokenize='{TOKENIZER}')")
        index.executemany(
            "INSERT INTO p (rowid, text, context) VALUES (?, ?, ?)",
            (
                (position, indexed(passage.text), indexed(context))
                for position, (context, passage) in enumerate(candidates)
            ),
        )
        for word in words:
            rows = index.execute(
                "SELECT rowid, -bm25(p, 1, ?) FROM p WHERE p MATCH ?",
                (CONTEXT_WEIGHT, any_of([word])),
            ).fetchall()
            rarity = _rarity_correction(len(rows), len(candidates))
            for position, score in rows:
                scores[position][word] = score * rarity
    needed = set(meaningful(words))
    return {position: found for position, found in scores.items() if not needed.isdisjoint(found)}


def _rarity_correction(matches: int, total: int) -> float:
    """FTS5 gives no weight to a word that half the rows hold, which is common among a few pages.

    This swaps its inverse document frequency for one that stays above zero.
    """
    odds = (total - matches + 0.5) / (matches + 0.5)
    return math.log1p(odds) / max(math.log(odds), 1e-6)


def _choose(passages: list[Passage], scores: Scores, room: int) -> Iterator[Passage]:
    weights: dict[str, float] = defaultdict(lambda: 1.0)

    def place(position: int) -> tuple[float, int]:
        return -sum(score * weights[word] for word, score in scores[position].items()), position

    # Scores only fall, so it is enough to bring the one at the front up to date.
    queue = sorted(map(place, scores))
    while queue:
        _, position = heapq.heappop(queue)
        if len(passages[position].text) > room:
            continue
        if queue and place(position) > queue[0]:
            heapq.heappush(queue, place(position))
            continue
        room -= len(passages[position].text)
        for word in scores[position]:
            weights[word] *= REPEAT_WEIGHT
        yield passages[position]
