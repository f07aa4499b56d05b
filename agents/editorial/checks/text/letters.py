"""Finds a quotation in a text's words, however they are spaced and with parts left out."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

# In letters: how much an ellipsis or an insertion may stand for.
LONGEST_OMISSION = 1000


class Letters:
    def __init__(self, words: Sequence[str]) -> None:
        self._letters = "".join(words)
        self._edges = bytearray(len(self._letters) + 1)
        for edge in accumulate(map(len, words), initial=0):
            self._edges[edge] = True
        ends = accumulate(map(len, words))
        # Where a quotation may not resume, since it would have left out a "not".
        self._negated = {end for it, end in zip(words, ends, strict=True) if it in ("not", "never")}

    def has(self, parts: Sequence[str], may_skip_negation: bool) -> bool:
        letters, edges = self._letters, self._edges
        ends: list[int] | None = None
        for part in parts:
            reaches = [(0, len(letters))] if ends is None else _within_reach(ends, len(part))
            barred = set() if ends is None or may_skip_negation else self._negated
            joined = set(ends or ())
            ends = [
                start + len(part)
                for reach in reaches
                for start in _occurrences(part, letters, *reach)
                if edges[start] and edges[start + len(part)]
                if start not in barred or start in joined
            ]
        return bool(ends)


def _occurrences(part: str, letters: str, start: int, stop: int) -> Iterable[int]:
    while (start := letters.find(part, start, stop)) >= 0:
        yield start
        start += 1


def _within_reach(ends: list[int], size: int) -> list[tuple[int, int]]:
    """Where the next part may lie, with overlapping stretches joined."""
    reaches: list[tuple[int, int]] = []
    for end in ends:
        start = reaches.pop()[0] if reaches and end <= reaches[-1][1] else end
        reaches.append((start, end + LONGEST_OMISSION + size))
    return reaches
