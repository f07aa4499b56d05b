"""A post's body as the blocks of WordPress's editor, in which WordPress finds nothing to run."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from itertools import takewhile

from agents.editorial.characters import printable
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse
from agents.editorial.export.page import span_html
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.printed import anchor, entry, printed

_LISTS = ("bullet_list", "ordered_list")
_SHORTCODE = re.compile(r"\[(?=\w)(?!\d+\])")
_ADDRESS_OPENING_A_LINE = re.compile(r"^(\s*https?:)//", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Upload:
    """An image in the media library."""

    id: int
    address: str


@dataclass(frozen=True)
class _Block:
    name: str
    tag: str
    inside: str = ""
    classes: str = ""
    settings: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        settings = f"{json.dumps(self.settings, separators=(',', ':'))} " if self.settings else ""
        classes = f"{self.classes} {self.settings.get('className', '')}".strip()
        attributes = classes and f' class="{classes}"'
        attributes += f' start="{self.settings["start"]}"' if "start" in self.settings else ""
        end = "/>" if self.tag == "hr" else f">{self.inside}</{self.tag}>"
        html = f"<{self.tag}{attributes}{end}"
        return f"<!-- wp:{self.name} {settings}-->\n{html}\n<!-- /wp:{self.name} -->"


class PostBody:
    def __init__(self, prepared: PreparedEdition, uploads: Mapping[str, Upload]) -> None:
        self._uploads = uploads
        nodes = parse(prepared.body).blocks
        title = next((node for node in nodes if node.kind == "heading"), None)
        if title and title is not nodes[0] and title.tag != "h1":
            title = None
        shown = [node for node in (*nodes, *parse(prepared.notice).blocks) if node is not title]
        self._all = [*self._blocks(shown), *self._sources(prepared)] or [_Block("paragraph", "p")]

    def html(self, first_class: str = "") -> str:
        """The blocks' markup. The first block gets `first_class`, which the editor keeps."""
        first, *others = self._all
        if first_class:
            first = replace(first, settings={**first.settings, "className": first_class})
        return _joined([first, *others])

    def _blocks(self, nodes: Iterable[Node]) -> Iterator[_Block]:
        for node in nodes:
            match node.kind:
                case "heading":
                    level = {} if node.tag == "h2" else {"level": int(node.tag[1])}
                    yield _Block("heading", node.tag, self._words(node), settings=level)
                case "code":
                    yield _Block("code", "pre", _code(node.text), "wp-block-code")
                case "rule":
                    classes = "wp-block-separator has-alpha-channel-opacity"
                    yield _Block("separator", "hr", classes=classes)
                case "blockquote":
                    inside = _joined(self._blocks(node.children))
                    yield _Block("quote", "blockquote", inside, "wp-block-quote")
                case "table":
                    yield self._table(node)
                case "footnote":
                    opening, rest = node.opening()
                    mark = f'<sup id="{escape(anchor(node.label))}">[{escape(node.label)}]</sup>'
                    words = self._words(opening) if opening else ""
                    yield _Block("paragraph", "p", f"{_inert(mark)} {words}")
                    yield from self._blocks(rest)
                case "bullet_list" | "ordered_list":
                    yield from self._list(node)
                case _:
                    yield from self._paragraph(node)

    def _paragraph(self, node: Node) -> Iterator[_Block]:
        spans = [span for span in printed(node) if span.kind == "image" or span.text.strip()]
        if not all(map(self._is_uploaded, spans)):
            yield _Block("paragraph", "p", self._words(node))
            return
        for span in spans:
            settings = {"id": self._uploads[span.target].id, "sizeSlug": "full"}
            yield _Block("image", "figure", self._span(span), "wp-block-image size-full", settings)

    def _list(self, node: Node) -> Iterator[_Block]:
        """A list's blocks. An item holds only words and lists, so anything else breaks the list."""
        items: list[str] = []
        for done, item in enumerate(node.children, 1):
            words, lists, rest = _parts(item)
            items.append("<br><br>".join(map(self._words, words)) + _joined(self._blocks(lists)))
            if rest or done == len(node.children):
                is_ordered = node.kind == "ordered_list"
                start = int(node.children[0].label) + done - len(items) if is_ordered else None
                yield _list_of(items, start)
                yield from self._blocks(rest)
                items = []

    def _table(self, node: Node) -> _Block:
        def cell(it: Node) -> str:
            align = it.align and f' class="has-text-align-{it.align}" data-align="{it.align}"'
            return f"<{it.tag}{align}>{self._words(it)}</{it.tag}>"

        head, *rows = (f"<tr>{''.join(map(cell, row.children))}</tr>" for row in node.children)
        body = f"<tbody>{''.join(rows)}</tbody>" if rows else ""
        table = f"<table><thead>{head}</thead>{body}</table>"
        return _Block("table", "figure", table, "wp-block-table", {"hasFixedLayout": False})

    def _sources(self, prepared: PreparedEdition) -> Iterator[_Block]:
        items = [
            f'<span id="{anchor(number)}">{self._inline(entry(source))}</span>'
            for number, source in prepared.sources.items()
        ]
        if items:
            yield _Block("heading", "h2", escape(prepared.sources_heading))
            yield _list_of(items, 1)

    def _words(self, node: Node) -> str:
        return self._inline(printed(node))

    def _inline(self, spans: Iterable[Span]) -> str:
        return _inert("".join(map(self._span, spans)).replace("\n", ""))

    def _span(self, span: Span) -> str:
        if self._is_uploaded(span):
            upload = self._uploads[span.target]
            # The editor turns entities in an attribute back into characters when it saves.
            alt = escape(span.text.replace("<", "＜").replace(">", "＞"))
            alt = _SHORTCODE.sub("[\N{WORD JOINER}", alt)
            return f'<img src="{escape(upload.address)}" alt="{alt}" class="wp-image-{upload.id}"/>'
        return span_html(span)

    def _is_uploaded(self, span: Span) -> bool:
        return span.kind == "image" and span.target in self._uploads


def as_field(text: str) -> str:
    """A title, excerpt or tag. WordPress takes it for HTML, and themes run shortcodes in it."""
    return escape(" ".join(printable(text).split()), quote=False).replace("[", "&#091;")


def _joined(blocks: Iterable[_Block]) -> str:
    return "\n\n".join(map(str, blocks))


def _list_of(items: Sequence[str], start: int | None) -> _Block:
    inside = _joined(_Block("list-item", "li", item) for item in items)
    if start is None:
        return _Block("list", "ul", inside)
    settings = {"ordered": True} if start == 1 else {"ordered": True, "start": start}
    return _Block("list", "ol", inside, settings=settings)


def _parts(item: Node) -> tuple[list[Node], list[Node], list[Node]]:
    """A list item's opening paragraphs, the unbroken lists after them, and its other blocks."""
    words = list(takewhile(lambda it: it.kind == "paragraph", item.children))
    lists = list(takewhile(_is_unbroken_list, item.children[len(words) :]))
    return words, lists, item.children[len(words) + len(lists) :]


def _is_unbroken_list(node: Node) -> bool:
    return node.kind in _LISTS and not any(_parts(item)[2] for item in node.children)


def _code(text: str) -> str:
    html = escape(text.removesuffix("\n"), quote=False).replace("[", "&#091;")
    return f"<code>{_unembedded(html)}</code>"


def _inert(html: str) -> str:
    """The HTML with a tag in each would-be shortcode. An entity would not survive the editor."""
    parts = re.split("(<[^>]*>)", html)
    parts[::2] = (_unembedded(_SHORTCODE.sub("<span>&#091;</span>", text)) for text in parts[::2])
    parts[1::2] = (_SHORTCODE.sub("%5B", tag) for tag in parts[1::2])
    return "".join(parts)


def _unembedded(html: str) -> str:
    """The HTML kept from WordPress's embedding of addresses and respelling of its name."""
    respelt = html.replace("Wordpress", "Word<span>press</span>")
    return _ADDRESS_OPENING_A_LINE.sub(r"\1<span>//</span>", respelt)
