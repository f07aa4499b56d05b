"""Turns the passage ids that a model cites into numbered links and a source list."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from agents.editorial.document.display.escaping import link, plain
from agents.editorial.document.display.markdown import Cite, safe
from agents.editorial.document.tree import parse
from agents.editorial.model.evidence import Passage, Source

UNKNOWN = "[?]"


class Citations:
    """Numbers sources in the order that a document first cites them."""

    def __init__(self, passages: Mapping[str, Passage]) -> None:
        self._passages = passages
        self._listed: dict[str, tuple[int, Source]] = {}
        self._pages: dict[int, set[str]] = defaultdict(set)

    def render(self, markdown: str, links: Container[str] = (), *, own: bool = False) -> str:
        cite = with_footnotes(self.cite, markdown)
        return safe(markdown, cite=cite, links=links, own=own).strip()

    def cite(self, ids: list[str]) -> str:
        return "".join(dict.fromkeys(map(self._mark, ids)))

    def number(self, id_: str) -> int:
        """The number of the passage's source, which is listed from now on."""
        cited = self._passages[id_].source
        return self._listed.setdefault(cited.identity, (len(self._listed) + 1, cited))[0]

    def sources(self) -> dict[int, Source]:
        return dict(self._listed.values())

    def source_list(self) -> str:
        listed = self._listed.values()
        return "\n".join(f"{n}. {named(source, self._pages[n])}" for n, source in listed)

    def _mark(self, id_: str) -> str:
        if id_ not in self._passages:
            return UNKNOWN
        number = self.number(id_)
        self._pages[number].add(self._passages[id_].pages)
        url = self._listed[self._passages[id_].source.identity][1].url
        return link(f"[{number}]", url) if url else f"[{number}]"


def with_footnotes(cite: Cite, *texts: str) -> Cite:
    """A `Cite` like `cite` that also shows the texts' own footnotes, as [†1], [†2] and so on."""
    labels = dict.fromkeys(label for text in texts for label in parse(text).footnotes)
    marks = {label: f"[†{number}]" for number, label in enumerate(labels, 1)}

    def mark(id_: str) -> str:
        source = cite([id_])
        return marks.get(id_, source) if source == UNKNOWN else source

    return lambda ids: "".join(dict.fromkeys(map(mark, ids))) if marks else cite(ids)


def named(source: Source, pages: Iterable[str] = ()) -> str:
    """A source's line in a list of sources, as Markdown, with the pages that are cited."""
    title = link(source.title, source.url) if source.url else plain(source.title)
    where = source.site if source.url else source.address
    details = ", ".join(each for each in (where, source.date) if each and each != source.title)
    line = f"{title} ({plain(details)})" if details else title
    numbers = sorted({int(number) for each in pages for number in re.findall(r"\d+", each)})
    return f"{line}, p. {', '.join(map(str, numbers))}" if numbers else line
