"""The inside of a paragraph, heading or cell, as a flat row of spans."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import groupby
from typing import Literal, NamedTuple

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token
from markdown_it.utils import EnvType

from agents.editorial.document.parser import IN_TAG, PARSER

_HTML_LINK = re.compile(r"""<a\s[^>]*?\bhref=["']([^"']*)|</a>""", re.IGNORECASE)
_REFERENCE_END = re.compile(r"\](?:\[(?:\\.|[^\[\]\\])*+\])?\Z")

SpanKind = Literal[
    "text",
    "code",
    "softbreak",
    "hardbreak",
    "citation",  # A run of markers, for passages or for the writer's own footnotes.
    "number",  # A plain [1].
    "address",  # An address that is its own label.
    "tag",  # An HTML tag or comment.
    "image",  # Its text is its Markdown.
    "emphasis",  # The marks that open or close a style.
    "brackets",  # Those around a reference link or an <address>, which are shown as written.
    "link_open",
    "link_close",
]


class Span(NamedTuple):
    kind: SpanKind
    text: str
    line: int = 0
    """Counted from 1."""
    styles: tuple[str, ...] = ()
    """Any of `strong`, `em` and `s`."""
    target: str = ""
    """The address of the link that the span is in, however that was written, or of the image."""
    title: str = ""
    """The title of an image, or of a link on its `link_close`."""
    inside: Sequence["Span"] = ()
    """An image's alt text, or a tag read as the text that it is shown as."""

    @property
    def alt(self) -> str:
        """An image's alt text, without markup or citations."""
        words = (it.text for it in self.inside if it.kind not in ("emphasis", "citation"))
        return " ".join("".join(words).split())


def read_spans(text: str, line: int, definitions: EnvType) -> list[Span]:
    """A block's spans. `definitions` is the parser's record of links and footnotes."""
    tokens = PARSER.inline.parse(text, PARSER, definitions, [])
    return list(_spans(tokens, line, definitions))


def _spans(tokens: Sequence[Token], line: int, definitions: EnvType) -> Iterator[Span]:
    depths: Counter[str] = Counter()
    styles: tuple[str, ...] = ()
    target = ""
    link_ends = (token for token in tokens if token.type == "link_close")
    for token in _texts_joined(tokens):
        span = Span("text", token.content, line, styles, target)
        match token.type:
            case "text" if token.content:
                yield span
            case "code_inline":
                yield span._replace(kind="code")
            case "softbreak" | "hardbreak" as kind:
                yield span._replace(kind=kind, text="\n")
                line += 1
            case "citation":
                yield span._replace(kind="citation")
            case "number":
                defined = definitions.get("references", {}).get(token.content[1:-1], {})
                yield span._replace(kind="number", target=defined.get("href", ""))
            case "address":
                address = unescapeAll(token.content)
                yield span._replace(kind="address", text=address, target=address)
            case "html_inline":
                rest = read_spans(token.content[1:], line, {**definitions, IN_TAG: True})
                yield span._replace(kind="tag", inside=[span._replace(text="<"), *rest])
                line += token.content.count("\n")
                if anchor := _HTML_LINK.match(token.content):
                    target = unescape(anchor[1] or "")
            case "image":
                yield span._replace(
                    kind="image",
                    text=token.meta["source"],
                    target=str(token.attrs["src"]),
                    title=str(token.attrs.get("title", "")),
                    inside=list(_spans(token.children or (), line, definitions)),
                )
            case "link_open":
                target, opened = str(token.attrs["href"]), line
                opening, closing = _link_ends(token, next(link_ends), line)
                yield opening
            case "link_close":
                yield closing
                line, target = opened, ""
            case _ if token.nesting:
                depths[token.tag] += token.nesting
                styles = tuple(+depths)
                yield span._replace(kind="emphasis", text=token.markup)
        line += token.meta.get("source", "").count("\n")


def _texts_joined(tokens: Sequence[Token]) -> Iterator[Token]:
    """The tokens, with escapes and entities joined to the text around them."""
    for is_text, group in groupby(tokens, lambda token: token.type in ("text", "text_special")):
        if is_text:
            text = "".join(token.content for token in group)
            yield Token("text", "", 0, content=text.replace("\r", " ").replace("\n", " "))
        else:
            yield from group


def _link_ends(opening: Token, closing: Token, line: int) -> tuple[Span, Span]:
    if opening.markup == "autolink":
        return Span("brackets", "<", line), Span("brackets", ">", line)
    if reference := _REFERENCE_END.search(closing.meta["source"]):
        return Span("brackets", "[", line), Span("brackets", " ".join(reference[0].split()), line)
    link = Span("link_open", "", line, target=str(opening.attrs["href"]))
    return link, link._replace(kind="link_close", title=str(opening.attrs.get("title", "")))
