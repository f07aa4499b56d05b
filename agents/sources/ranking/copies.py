"""Folds the copies of a page into one source.

Addresses that differ only in scheme, `www.`, tracking parameters, a fragment, AMP or a trailing
slash are one source. So are web pages that share over 85% of their wording.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from agents.editorial.long_texts import LONG_TEXT
from agents.editorial.model.evidence import Page

SHARED_RUNS = 0.85
RUN_WORDS = 4
COMPARED_CHARACTERS = 20_000

_WORD = re.compile(r"[぀-鿿]|[^\W぀-鿿]+")


def distinct(pages: Iterable[Page]) -> list[Page]:
    """The pages in order, with only the first of each set of copies.

    A file folds only into the very same text, since its next version may differ in one figure.
    """
    kept: list[Page] = []
    identities: set[str] = set()
    texts: set[str] = set()
    wordings: list[frozenset[int]] = []
    for page in pages:
        if (identity := page.source.identity) in identities:
            continue
        identities.add(identity)
        # Splitting a long text into words would cost more than the search that found it.
        text = page.text if len(page.text) > LONG_TEXT else " ".join(page.text.split())
        runs = _runs(text) if page.source.url else frozenset()
        if text not in texts and not any(_alike(runs, other) for other in wordings):
            kept.append(page)
            texts.add(text)
            wordings.append(runs)
    return kept


def _alike(one: frozenset[int], other: frozenset[int]) -> bool:
    enough = SHARED_RUNS * max(len(one), len(other))
    return min(len(one), len(other)) > enough and len(one & other) > enough


@lru_cache(maxsize=64)
def _runs(text: str) -> frozenset[int]:
    if len(text) > COMPARED_CHARACTERS:
        # Both ends, since different pages of a site can open alike.
        text = text[: COMPARED_CHARACTERS // 2] + text[-COMPARED_CHARACTERS // 2 :]
    words = _WORD.findall(text.casefold())
    return frozenset(map(hash, zip(*(words[start:] for start in range(RUN_WORDS)), strict=False)))
