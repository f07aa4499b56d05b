"""What the three formats share: the text made safe, with its sources numbered."""

import re
from collections.abc import Container, Iterator

from agents.editorial.document.article import unheaded_title
from agents.editorial.document.display.citations import UNKNOWN, Citations, named
from agents.editorial.document.display.markdown import cited, safe
from agents.editorial.document.display.published import is_spaced
from agents.editorial.document.parser import marker_ids
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse, printable
from agents.editorial.export.citing import Citing, linked_names, links_as_marks
from agents.editorial.export.privacy import Privacy
from agents.editorial.model.details import image_name
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Source
from agents.editorial.model.value import fingerprint
from agents.messages import say

_KANA = re.compile("[ぁ-ヿ]")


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
        self.citing = Citing(edition, lambda source: not (public and privacy.withholds(source)))
        self.text = privacy.cleared(self.citing.text) if public else self.citing.text
        """The stored text, less the markers and addresses that this edition does not show."""
        self.images = {image.name: image for image in edition.images}
        self.title = plain_title(self.text)
        has_sources = any(id_ in edition.passages for id_ in cited(edition.text))
        unsourced = "research.partly_unsourced" if has_sources else "research.unsourced"
        self.notice = say(edition.language, unsourced) if edition.from_memory else ""
        self.sources_heading = say(edition.language, "heading.sources")
        self.labels: dict[str, str] = {}
        """For each id that the text cites, what the body has in its place."""
        self._citations = Citations(edition.passages)
        self._footnotes = parse(edition.text).footnotes.keys() - edition.passages.keys()
        links = {*edition.links, *(each.source.url or "" for each in edition.passages.values())}
        own = bool(edition.origin)
        self._wide = len(_KANA.findall(edition.text)) * 20 > len(edition.text)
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
        self.numbered = self._citations.sources()
        self.sources = self.numbered if edition.citations == "footnotes" else {}
        """The list of sources that ends the file."""
        numbers = {it.identity: str(number) for number, it in self.numbered.items()}
        for id_ in cited(edition.text):
            if id_ in self.citing.shown and (
                number := numbers.get(edition.passages[id_].source.identity)
            ):
                self.labels.setdefault(id_, number)

    @property
    def language(self) -> str:
        """The language of the file, which decides the forms of Chinese characters."""
        if self.edition.text_language:
            return self.edition.text_language
        if len(_KANA.findall(self.body)) * 20 > len(self.body):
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
                self.labels[id_] = str(self._citations.number(id_))
        links, ids = self.as_links(ids)
        marks = (f"[^{self.labels[id_]}]" if id_ in self.labels else UNKNOWN for id_ in ids)
        return links + "".join(dict.fromkeys(marks))

    def as_links(self, ids: list[str]) -> tuple[str, list[str]]:
        """The inline links for these ids, if that is the style, and the ids that need a mark."""
        passages = self.edition.passages if self.edition.citations == "links" else {}
        sources = (passages[id_].source for id_ in ids if id_ in passages)
        return linked_names(sources, wide=self._wide), [it for it in ids if it not in passages]

    def with_marks(self, text: str, prefix: str) -> str:
        """An export's text with a footnote's mark, such as `[^PREFIX1]`, for each inline link."""
        if self.edition.citations != "links":
            return text
        labels = {
            self.edition.passages[id_].source.url or "": prefix + label
            for id_, label in self.labels.items()
            if label.isdigit()
        }
        return links_as_marks(text, labels, self.edition.text)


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


def entry(source: Source) -> list[Span]:
    """A source's line in the list of sources. Only in Markdown must its site be set as code."""
    spans = (span for node in parse(named(source)).nodes for span in printed(node))
    return [span._replace(kind="text") for span in spans]


def anchor(label: str) -> str:
    """The name by which a citation leads to its source or footnote."""
    return f"{'source' if label.isdigit() else 'note'}_{label}"


def printed(node: Node) -> Iterator[Span]:
    """A block's spans as a page shows them. A citation has one label, and its anchor as target.

    An image has its alt text as text, and its name in `PreparedEdition.images` as target.
    """
    spans, target = node.spans, ""
    for index, span in enumerate(spans):
        match span.kind:
            case "link_open" | "link_close":
                target = span.target if span.kind == "link_open" else ""
            case "citation":
                for label in marker_ids(span.text):
                    yield Span("citation", f"[{label}]", target=anchor(label))
            case "softbreak":
                if is_spaced(spans, index):
                    yield span._replace(text=" ", target=target)
            case "image":
                yield span._replace(text=printable(span.alt), target=image_name(span.target))
            case kind if kind != "emphasis":
                yield span._replace(text=printable(span.text), target=target)
