"""Finds what two sequences have in common, in time that grows with their length."""

from collections.abc import Hashable, Iterator, Sequence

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
    spelled = ("".join(map(letters.__getitem__, items)) for items in (old, new))
    old_done = new_done = 0
    for old_at, new_at, size in _joined(_matches(next(spelled), next(spelled), 0, 0)):
        yield slice(old_done, old_at), slice(new_done, new_at)
        old_done, new_done = old_at + size, new_at + size
        yield slice(old_at, old_done), slice(new_at, new_done)
    yield slice(old_done, len(old)), slice(new_done, len(new))


def _joined(matches: Iterator[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    joined: list[tuple[int, int, int]] = []
    for old_at, new_at, size in matches:
        if joined and old_at - joined[-1][0] == new_at - joined[-1][1] == joined[-1][2]:
            joined[-1] = (*joined[-1][:2], joined[-1][2] + size)
        elif size:
            joined.append((old_at, new_at, size))
    return joined


def _matches(old: str, new: str, old_at: int, new_at: int) -> Iterator[tuple[int, int, int]]:
    if len(old) * len(new) <= _MOST_PAIRS:
        for match in Indel.editops(old, new).as_matching_blocks():
            yield old_at + match.a, new_at + match.b, match.size
        return
    old_cut, new_cut = _shared_middle(old, new)
    yield from _matches(old[:old_cut], new[:new_cut], old_at, new_at)
    yield from _matches(old[old_cut:], new[new_cut:], old_at + old_cut, new_at + new_cut)


def _shared_middle(old: str, new: str) -> tuple[int, int]:
    """A place near the middle that each has just once, or else the middle of each."""
    places = range(len(old) // 4, len(old) * 3 // 4, len(old) // 2 // _LANDMARKS_TRIED + 1)
    for place in sorted(places, key=lambda place: abs(place - len(old) // 2)):
        landmark = old[place : place + _LANDMARK]
        if new.count(landmark) == 1 == old.count(landmark):
            return place, new.index(landmark)
    return len(old) // 2, len(new) // 2
