"""Finds what two sequences have in common, in time that grows with their length."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

# An exact comparison takes a bit of memory for each pair of items.
_MOST_PAIRS = 100_000_000
_LANDMARK = 12
_LANDMARKS_TRIED = 64


def aligned(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[slice, slice]]:
    """Both sequences in stretches: one that differs, one that is equal, and so on by turns.

    The first and the last are of the kind that differs, and may be empty.
    """
    letters = {item: chr(n) for n, item in enumerate(dict.fromkeys([*old, *new]))}
    before, after = ("".join(map(letters.__getitem__, items)) for items in (old, new))
    edges: list[tuple[int, int]] = []
    for old_at, new_at, size in _matches(before, after, 0, 0):
        if edges[-1:] == [(old_at, new_at)]:
            edges[-1] = old_at + size, new_at + size
        elif size:
            edges += [(old_at, new_at), (old_at + size, new_at + size)]
    for start, end in pairwise([(0, 0), *edges, (len(old), len(new))]):
        yield slice(start[0], end[0]), slice(start[1], end[1])


def _matches(old: str, new: str, old_at: int, new_at: int) -> Iterator[tuple[int, int, int]]:
    """Each run that the two share: where it starts in both, and its length."""
    if len(old) * len(new) <= _MOST_PAIRS:
        for match in Indel.editops(old, new).as_matching_blocks():
            yield old_at + match.a, new_at + match.b, match.size
        return
    old_cut, new_cut = _shared_middle(old, new)
    yield from _matches(old[:old_cut], new[:new_cut], old_at, new_at)
    yield from _matches(old[old_cut:], new[new_cut:], old_at + old_cut, new_at + new_cut)


def _shared_middle(old: str, new: str) -> tuple[int, int]:
    """Where to halve both texts: at a run that each has just once, or else in the middle."""
    places = range(len(old) // 4, len(old) * 3 // 4, len(old) // 2 // _LANDMARKS_TRIED + 1)
    for place in sorted(places, key=lambda place: abs(place - len(old) // 2)):
        landmark = old[place : place + _LANDMARK]
        if new.count(landmark) == 1 == old.count(landmark):
            return place, new.index(landmark)
    return len(old) // 2, len(new) // 2
