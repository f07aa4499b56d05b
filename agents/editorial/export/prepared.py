"""What the three formats share: the text made safe, with its sources numbered."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from agents.editorial.document.citations import UNKNOWN, Citations, named
from agents.editorial.document.markdown import safe
from agents.editorial.document.parser import marker_ids
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse, printable
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Source
from agents.editorial.model.value import fingerprint
from agents.messages import say

JOINER = "\u2060"
"""The word joiner, which has no width and parts characters that would be syntax together."""

_KANA = re.compile("[ぁ-ヿ]")
_WIDE = re.compile("[、-ヿ一-鿿！-｠]")
# CommonMark misses bold that starts or ends with a Japanese mark, as in **「港」**は.
_MISSED_BOLD = re.compile(
    r"\\\*\\\*((?=[「『（【])[^*`\n]+|[^*`\n]+(?<=[」』）】。、：！？]))\\\*\\\*"
)


@dataclass(frozen=True)
class PreparedEdition:
    edition: Edition
    body: str
    """Safe Markdown. A citation is `[^1]`, and an editor's own footnote is never a number."""
    sources: Mapping[int, Source]
    labels: Mapping[str, str]
    """For each id that the text cites, what the body has in its place."""

    @property
    def title(self) -> str:
        return title(self.edition.text)

    @property
    def language(self) -> str:
        """The language of the file, which decides the forms of Chinese characters."""
        if len(_KANA.findall(self.body)) * 20 > len(self.body):
            return "ja"
        return "en" if self.edition.language == "ja" else self.edition.language

    @property
    def notice(self) -> str:
        return say(self.edition.language, "research.unsourced") if self.edition.from_memory else ""

    @property
    def sources_heading(self) -> str:
        return say(self.edition.language, "heading.sources")

    @property
    def standing(self) -> str:
        edition = self.edition
        if not edition.approved_by:
            return say(edition.language, "export.draft", version=edition.number)
        date = edition.approved_at.date() if edition.approved_at else "?"
        name = printable(edition.approved_by)
        return say(
            edition.language, "export.approved", version=edition.number, name=name, date=date
        )


def prepare(edition: Edition) -> PreparedEdition:
    citations = Citations(edition.passages)
    footnotes = parse(edition.text).footnotes.keys() - edition.passages.keys()
    labels: dict[str, str] = {}

    def mark(id_: str) -> str:
        if id_ in footnotes:
            labels[id_] = _own_label(id_)
        elif id_ not in edition.passages:
            return UNKNOWN
        elif id_ not in labels:
            labels[id_] = str(citations.number(id_))
        return f"[^{labels[id_]}]"

    links = {*edition.links, *(each.source.url or "" for each in edition.passages.values())}
    body = safe(
        edition.text,
        cite=lambda ids: "".join(dict.fromkeys(map(mark, ids))),
        links=links,
        footnotes=footnotes,
    )
    body = _MISSED_BOLD.sub(rf"**{JOINER}\1{JOINER}**", body)
    return PreparedEdition(edition, printable(body), citations.sources(), labels)


def _own_label(label: str) -> str:
    """The label of an editor's footnote: never a number, and fit for an anchor."""
    if not re.fullmatch(r"[\w-]+", label):
        return f"note-{fingerprint(label, length=6)}"
    return f"note-{label}" if label.isdigit() else label


def title(text: str) -> str:
    """The first heading's words, without markup or citations."""
    spans = (span for node in parse(text).of_kind("heading")[:1] for span in printed(node))
    return " ".join("".join(span.text for span in spans if span.kind != "citation").split())


def entry(source: Source) -> list[Span]:
    """A source's line in the list of sources. Only in Markdown must its site be set as code."""
    spans = (span for node in parse(named(source)).nodes for span in printed(node))
    return [span._replace(kind="text") for span in spans]


def anchor(label: str) -> str:
    """The name by which a citation leads to its source or footnote."""
    return f"{'source' if label.isdigit() else 'note'}_{label}"


def printed(node: Node) -> Iterator[Span]:
    """A block's spans as a page shows them. A citation has one label, and its anchor as target."""
    spans, target = node.spans, ""
    for index, span in enumerate(spans):
        match span.kind:
            case "link_open" | "link_close":
                target = span.target if span.kind == "link_open" else ""
            case "citation":
                for label in marker_ids(span.text):
                    yield Span("citation", f"[{label}]", target=anchor(label))
            case "softbreak":
                after = "".join(each.text[:1] for each in spans[index + 1 : index + 2])
                if not (_WIDE.match(spans[index - 1].text[-1:]) and _WIDE.match(after)):
                    yield span._replace(text=" ", target=target)
            case "image":
                yield from (each._replace(target=target) for each in span.inside)
            case kind if kind != "emphasis":
                yield span._replace(text=printable(span.text).strip(JOINER), target=target)
