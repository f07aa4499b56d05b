"""Turns the passage ids that a model cites into numbered links and a source list."""

from collections.abc import Mapping

from agents.editorial.evidence import Passage, Source
from agents.editorial.markdown import link, plain, safe


class Citations:
    """Numbers sources in the order that a document first cites them."""

    def __init__(self, passages: Mapping[str, Passage]) -> None:
        self._passages = passages
        self._numbers: dict[Source, int] = {}

    def render(self, markdown: str) -> str:
        return safe(markdown, cite=self.cite).strip()

    def cite(self, ids: list[str]) -> str:
        sources = dict.fromkeys(
            self._passages[id_].source if id_ in self._passages else None for id_ in ids
        )
        return "".join(self._mark(source) if source else "[?]" for source in sources)

    def source_list(self) -> str:
        return "\n".join(f"{number}. {named(source)}" for source, number in self._numbers.items())

    def _mark(self, source: Source) -> str:
        label = f"[{self._numbers.setdefault(source, len(self._numbers) + 1)}]"
        return link(label, source.url) if source.url else label


def named(source: Source) -> str:
    if source.url:
        return link(source.title, source.url)
    return f"{plain(source.title)} ({plain(source.address)})"
