"""Chooses what of some pages a model reads: whole pages where they fit, or else long runs."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from agents.editorial.long_texts import lazy_property
from agents.editorial.model.evidence import Page, Passage
from agents.sources.ranking.runs import Run, around, paragraphs, runs_of, size
from agents.sources.ranking.scoring import best_spans

REACH = 3
"""The paragraphs that are read on each side of one that matches a query."""
_REACHES = (8, REACH, 1, 0)


@dataclass(frozen=True)
class Selection:
    by_page: Mapping[Page, Sequence[Run]] = field(default_factory=dict)

    @classmethod
    def whole(cls, pages: Sequence[Page]) -> "Selection":
        return cls({page: [paragraphs(page)] for page in pages})

    @property
    def runs(self) -> list[Run]:
        return [run for runs in self.by_page.values() for run in runs if run]

    @lazy_property
    def passages(self) -> dict[str, Passage]:
        return {passage.id: passage for run in self.runs for passage in run}

    @lazy_property
    def pages(self) -> dict[str, Page]:
        """The page of each passage, by the passage's id."""
        return {it.id: page for page, runs in self.by_page.items() for run in runs for it in run}

    @property
    def size(self) -> int:
        return sum(map(size, self.runs))


def on_query(pages: Sequence[Page], query: str, room: int, skip: Container[str] = ()) -> Selection:
    """The places that bear most on a query, less the passages in `skip`.

    A page that takes at most half of the room is read whole.
    """
    chosen: dict[Page, set[int]] = {}
    left = room
    cuts = cache(paragraphs)  # The shared cache compares a page's whole text each time.
    for page, start, stop in best_spans(pages, query, characters=room):
        place = (every := cuts(page)).between(start, stop)
        whole = [range(len(every))] if every.size <= room // 2 else []
        for numbers in (*whole, every.widened(place, REACH), place):
            new = {n for n in numbers if every[n].id not in skip} - chosen.get(page, set())
            if (needed := size(every[number] for number in new)) <= left:
                if new:
                    chosen.setdefault(page, set()).update(new)
                left -= needed
                break
    return Selection({page: runs_of(page, numbers) for page, numbers in chosen.items()})


def with_surroundings(wanted: Mapping[Page, Sequence[Passage]], room: int) -> Selection:
    """The wanted passages with as much of their pages as fits. Earlier pages are whole first."""
    if (whole := Selection.whole(list(wanted))).size <= room:
        return whole
    for reach in _REACHES:
        chosen = {page: around(page, passages, reach) for page, passages in wanted.items()}
        if (left := room - Selection(chosen).size) >= 0:
            break
    else:
        return _first_of_each(wanted, room)
    for page, runs in chosen.items():
        if (more := paragraphs(page).size - sum(map(size, runs))) <= left:
            chosen[page], left = [paragraphs(page)], left - more
    return Selection(chosen)


def _first_of_each(wanted: Mapping[Page, Sequence[Passage]], room: int) -> Selection:
    """A wanted passage from each page in turn, until the room is full."""
    chosen: dict[Page, set[int]] = {page: set() for page in wanted}
    ranked = ((n, page, it) for page, passages in wanted.items() for n, it in enumerate(passages))
    for _, page, passage in sorted(ranked, key=lambda each: each[0]):
        new = set(paragraphs(page).holding(passage)) - chosen[page]
        if (needed := size(paragraphs(page)[number] for number in new)) <= room:
            chosen[page] |= new
            room -= needed
    return Selection({page: runs_of(page, numbers) for page, numbers in chosen.items()})
