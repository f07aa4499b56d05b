"""What the three formats share: the text made safe, with its sources numbered."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from agents.editorial.document import article
from agents.editorial.document.citations import UNKNOWN, Citations, named
from agents.editorial.document.markdown import marker_ids, safe, tree
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Source
from agents.messages import say

FOOTNOTE = re.compile(r"^ {0,3}\[\^([^\[\]\s]+)\]:", re.MULTILINE)

_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
JOINER = "\u2060"
"""Has no width, and parts characters that would be syntax together."""

_KANA = re.compile("[ぁ-ヿ]")
_WIDE = re.compile("[、-ヿ一-鿿！-｠]")
# CommonMark misses bold that starts or ends with a Japanese mark, as in **「港」**は.
_MISSED_BOLD = re.compile(
    r"\\\*\\\*((?=[「『（【])[^*`\n]+|[^*`\n]+(?<=[」』）】。、：！？]))\\\*\\\*"
)


@dataclass(frozen=True)
class Document:
    piece: Edition
    body: str
    """Safe Markdown. A citation is `[^1]`, and an editor's own footnote is never a number."""
    sources: Mapping[int, Source]
    labels: Mapping[str, str]
    """For each id that the text cites, what the body has in its place."""

    @property
    def title(self) -> str:
        return title(self.piece.text)

    @property
    def language(self) -> str:
        """Decides which forms of the Chinese characters a reader sees."""
        if len(_KANA.findall(self.body)) * 20 > len(self.body):
            return "ja"
        return "en" if self.piece.language == "ja" else self.piece.language

    @property
    def notice(self) -> str:
        return say(self.piece.language, "research.unsourced") if self.piece.from_memory else ""

    @property
    def sources_heading(self) -> str:
        return say(self.piece.language, "heading.sources")

    @property
    def standing(self) -> str:
        piece = self.piece
        if not piece.approved_by:
            return say(piece.language, "export.draft", version=piece.number)
        date = piece.approved_at.date() if piece.approved_at else "?"
        name = printable(piece.approved_by)
        return say(piece.language, "export.approved", version=piece.number, name=name, date=date)


class Run(NamedTuple):
    text: str
    """A line break is a run of its own."""
    styles: tuple[str, ...] = ()
    """Of `strong`, `em`, `s` and `code`."""
    url: str = ""
    anchor: str = ""
    """For a citation, the place in the document that it leads to."""


def document(piece: Edition) -> Document:
    citations = Citations(piece.passages)
    footnotes = set(FOOTNOTE.findall(piece.text)) - piece.passages.keys()
    labels: dict[str, str] = {}

    def mark(id_: str) -> str:
        if id_ in footnotes:
            labels[id_] = f"note-{id_}" if id_.isdigit() else id_
        elif id_ not in piece.passages:
            return UNKNOWN
        elif id_ not in labels:
            labels[id_] = str(citations.number(id_))
        return f"[^{labels[id_]}]"

    links = {*piece.links, *(each.source.url or "" for each in piece.passages.values())}
    body = safe(
        printable(piece.text), cite=lambda ids: "".join(dict.fromkeys(map(mark, ids))), links=links
    )
    body = _MISSED_BOLD.sub(rf"**{JOINER}\1{JOINER}**", body)
    return Document(piece, printable(body), citations.sources(), labels)


def title(text: str) -> str:
    """The first heading's words, without markup or citations."""
    heading = tree(f"# {' '.join(article.title(text).split())}").children[0]
    return " ".join("".join(run.text for run in runs(heading) if not run.anchor).split())


def entry(source: Source) -> list[Run]:
    """Its line in the list of sources. Only in Markdown must a site's name be set as code."""
    return [run._replace(styles=()) for run in runs(tree(printable(named(source))))]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def runs(node: SyntaxTreeNode, styles: tuple[str, ...] = (), url: str = "") -> Iterator[Run]:
    """The inside of a paragraph, heading or cell."""
    children = node.children
    for place, child in enumerate(children):
        match child.type:
            case "text" | "code_inline" if child.content:
                code = ("code",) if child.type == "code_inline" else ()
                yield Run(printable(child.content).strip(JOINER), styles + code, url)
            case "citation":
                for label in marker_ids(child.content):
                    kind = "source" if label.isdigit() else "note"
                    yield Run(f"[{label}]", anchor=f"{kind}_{label}")
            case "hardbreak":
                yield Run("\n")
            case "softbreak":
                after = "".join(each.content[:1] for each in children[place + 1 : place + 2])
                if not (_WIDE.match(children[place - 1].content[-1:]) and _WIDE.match(after)):
                    yield Run(" ", styles, url)
            case "link":
                yield from runs(child, styles, str(child.attrs["href"]))
            case "strong" | "em" | "s":
                yield from runs(child, (*styles, child.type), url)
            case _:
                yield from runs(child, styles, url)
