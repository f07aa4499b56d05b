"""Keeps a very long text from costing more than its length, or holding up work on others."""

import functools
import re
import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from cachetools import LRUCache, TTLCache, cached

from agents.stopping import raise_if_stopped

LONG_TEXT = 500_000
SECTION = 50_000
MOST_THREAD_TEXT = 50_000_000
"""The characters that a thread's files and links may hold in all."""
LONG_KEPT_SECONDS = 600

_SECTION_ENDS = [re.compile(it) for it in ("\n\n", "\n", r"[.。]\s|。", r"\s")]

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")


def sections(text: str) -> Iterator[str]:
    """A long text in parts, cut between paragraphs if it has any. Any other text is one part."""
    start = 0
    while len(text) > LONG_TEXT and (left := len(text) - start) > SECTION:
        raise_if_stopped()
        reach = start + SECTION, start + min(left, LONG_TEXT)
        ends = (found.end() for it in _SECTION_ENDS if (found := it.search(text, *reach)))
        end = next(ends, reach[1])
        yield text[start:end]
        start = end
    if start < len(text) or not text:
        yield text[start:]


def cached_by_length(
    room: int, length: Callable[[Any], int]
) -> Callable[[Callable[[Key], T]], Callable[[Key], T]]:
    """Keeps a function's results for `room` characters of ordinary texts.

    Those for long texts are kept apart and for a short time, with room for all of one thread's.
    So neither kind pushes the other out.
    """

    def decorate(work: Callable[[Key], T]) -> Callable[[Key], T]:
        def weighed(key: Key) -> tuple[int, T]:
            return min(length(key), MOST_THREAD_TEXT), work(key)

        long = TTLCache[Any, Any](MOST_THREAD_TEXT * 6 // 5, LONG_KEPT_SECONDS, getsizeof=_weight)
        guard = threading.Condition()
        for_long = cached(long, condition=guard)(weighed)
        for_short = cached(LRUCache(room, _weight), condition=guard)(weighed)

        @functools.wraps(work)
        def find(key: Key) -> T:
            with guard:
                long.expire()
            return (for_long if length(key) > LONG_TEXT else for_short)(key)[1]

        return find

    return decorate


def _weight(entry: tuple[int, object]) -> int:
    return entry[0]


class lazy_property(functools.cached_property[T]):
    """A `cached_property` without Python 3.11's lock, which all of a class's instances share."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(self.attrname, self.func(instance))
