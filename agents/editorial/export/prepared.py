"""What every kind of export shares: the text made safe, with its sources numbered."""

import re
from collections.abc import Container

from agents.editorial.characters import printable
from agents.editorial.document.article import unheaded_title
from agents.editorial.document.display.citations import UNKNOWN, Citations
from agents.editorial.document.display.markdown import cited, safe
from agents.editorial.document.tree import parse
from agents.editorial.export.citations import ShownCitations, linked_names
from agents.editorial.export.printed import printed
from agents.editorial.export.privacy import Privacy
from agents.editorial.model.edition import Edition
from agents.editorial.model.value import fingerprint
from agents.messages import say

OURS = "source-"
"""Before a source's number, it makes a label that no editor's footnote has."""


class PreparedEdition:
    def __init__(self, edition: Edition) -> None:
        privacy = Privacy(edition)
        self.withheld = {
            it.source.identity: it.source
            for id_ in cited(edition.text)
            if (it := edition.passages.get(id_)) and privacy.withholds(it.source)
        }
        """The cited sources that copy for the public does not name."""
        public = edition.for_the_public
        self.edition = edition = privacy.with_clear_details(edition) if public else edition
        self.citations = ShownCitations(
            edition, lambda source: not (public and privacy.withholds(source))
        )
        self.text = privacy.cleared(self.citations.text) if public else self.citations.text
        """The stored text, less the markers and addresses that this edition does not show."""
        self.images = {image.name: image for image in edition.images}
        self.title = plain_title(self.text)
        has_sources = any(id_ in edition.passages for id_ in cited(edition.text))
        unsourced = "research.partly_unsourced" if has_sources else "research.unsourced"
        self.notice = say(edition.language, unsourced) if edition.from_memory else ""
        self.sources_heading = say(edition.language, "heading.sources")
        self.labels: dict[str, str] = {}
        """For each id that the text cites, what the body has in its place."""
        self._numbers = Citations(edition.passages)
        self._footnotes = parse(edition.text).footnotes.keys() - edition.passages.keys()
        links = {*edition.links, *(each.source.url or "" for each in edition.passages.values())}
        own = bool(edition.origin)
        self._wide = _is_japanese(edition.text)
        body = safe(
            self.text,
            cite=self._cite,
            links=links,
            footnotes=self._footnotes,
            own=own,
            images=self.images,
        )
        self.body = printable(body)
        """Safe Markdown. A citation is `[^1]`, and an editor's own footnote is never a number."""
        self.numbered = self._numbers.sources()
        self.sources = self.numbered if edition.citations == "footnotes" else {}
        """The list of sources that ends the file."""
        numbers = {it.identity: str(number) for number, it in self.numbered.items()}
        for id_ in cited(edition.text):
            if id_ in self.citations.shown and (
                number := numbers.get(edition.passages[id_].source.identity)
            ):
                self.labels.setdefault(id_, number)

    @property
    def language(self) -> str:
        """The language of the file, which decides the forms of Chinese characters."""
        if self.edition.text_language:
            return self.edition.text_language
        if _is_japanese(self.body):
            return "ja"
        return "en" if self.edition.language == "ja" else self.edition.language

    @property
    def standing(self) -> str:
        """A line that says which version this is, and who approved it."""
        edition, language = self.edition, self.edition.language
        if not edition.approved_by:
            return say(language, "export.draft", version=edition.number)
        date = edition.approved_at.date() if edition.approved_at else "?"
        name = printable(edition.approved_by)
        return say(language, "export.approved", version=edition.number, name=name, date=date)

    def _cite(self, ids: list[str]) -> str:
        for id_ in ids:
            if id_ in self._footnotes:
                self.labels[id_] = _own_label(id_, self._footnotes)
            elif id_ in self.edition.passages and id_ not in self.labels:
                self.labels[id_] = str(self._numbers.number(id_))
        links, ids = self.as_links(ids)
        marks = (f"[^{self.labels[id_]}]" if id_ in self.labels else UNKNOWN for id_ in ids)
        return links + "".join(dict.fromkeys(marks))

    def as_links(self, ids: list[str]) -> tuple[str, list[str]]:
        """The inline links for these ids, if that is the style, and the ids that need a mark."""
        passages = self.edition.passages if self.edition.citations == "links" else {}
        sources = (passages[id_].source for id_ in ids if id_ in passages)
        return linked_names(sources, wide=self._wide), [it for it in ids if it not in passages]


def _is_japanese(text: str) -> bool:
    """Goes by kana, since Chinese has the same kanji."""
    return len(re.findall("[ぁ-ヿ]", text)) * 20 > len(text)


def _own_label(label: str, others: Container[str]) -> str:
    """The label of an editor's footnote: never a number, and fit for an anchor."""
    if not re.fullmatch(r"[\w-]+", label) or (label.isdigit() and f"note-{label}" in others):
        return f"note-{fingerprint(label, length=6)}"
    return f"note-{label}" if label.isdigit() else label


def plain_title(text: str) -> str:
    """The title's words, without markup or citations."""
    stated = unheaded_title(text)
    headings = parse(f"# {stated}" if stated else text).of_kind("heading")
    spans = (span for node in headings[:1] for span in printed(node))
    return " ".join("".join(span.text for span in spans if span.kind != "citation").split())
