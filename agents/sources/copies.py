"""Folds the copies of a page into one source."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from agents.editorial.evidence import Page

SHARED_RUNS = 0.85
RUN_WORDS = 4
COMPARED_CHARACTERS = 20_000

_WORD = re.compile(r"[぀-鿿]|[^\W぀-鿿]+")


def distinct(pages: Iterable[Page]) -> list[Page]:
    """The first of each set of copies, in order.

    A file folds only into the very same text, since its next version may differ in one figure.
    """
    kept: list[Page] = []
    identities: set[str] = set()
    texts: set[str] = set()
    holders: dict[int, list[int]] = defaultdict(list)
    sizes: list[int] = []
    for page in pages:
        identity, text = page.source.identity, " ".join(page.text.split())
        if identity in identities:
            continue
        identities.add(identity)
        runs = _runs(text) if page.source.url else set()
        shared = Counter(place for run in runs for place in holders.get(run, ()))
        if text in texts or any(
            count > SHARED_RUNS * max(len(runs), sizes[place]) for place, count in shared.items()
        ):
            continue
        for run in runs:
            holders[run].append(len(kept))
        kept.append(page)
        texts.add(text)
        sizes.append(len(runs))
    return kept


def _runs(text: str) -> set[int]:
    if len(text) > COMPARED_CHARACTERS:
        # Both ends, since different pages of a site can open alike.
        text = text[: COMPARED_CHARACTERS // 2] + text[-COMPARED_CHARACTERS // 2 :]
    words = _WORD.findall(text.casefold())
    return set(map(hash, zip(*(words[start:] for start in range(RUN_WORDS)), strict=False)))
