"""A text as one tree of blocks. Sections, sentences, policy, diff, display and export read it."""

import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from cachetools import LRUCache, cached
from markdown_it.token import Token
from markdown_it.utils import EnvType

from agents.editorial.characters import printable
from agents.editorial.document.dialect import Dialect
from agents.editorial.document.front_matter.bounds import front_matter_of
from agents.editorial.document.parser import PARSER
from agents.editorial.document.site.blocks import ENCLOSED
from agents.editorial.document.site.expansion import Expansion
from agents.editorial.document.spans import Span, read_spans

CACHED_CHARACTERS = 1_500_000

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_KINDS = {
    "fence": "code",
    "code_block": "code",
    "hr": "rule",
    "tr": "row",
    "th": "cell",
    "td": "cell",
    "footnote_reference": "footnote",
}


@dataclass(eq=False, repr=False)
class Node:
    """A block of the text."""

    kind: str
    """A leaf is a `heading`, `paragraph`, `cell`, `code`, `rule`, `definition` or `front_matter`.

    The others are `blockquote`, `bullet_list`, `ordered_list`, `list_item`, `table`, `row` and
    `footnote`.
    """
    lines: range
    """Counted from 0."""
    inside: tuple["Node", ...] = ()
    """The blocks around it, outermost first."""
    text: str = ""
    """A leaf's Markdown or code."""
    tag: str = ""
    """Its name in HTML, such as `h2`."""
    markup: str = ""
    """A bullet, the sign after an item's number, or a fence."""
    label: str = ""
    """An item's number, the words after a fence, or the name of a footnote or definition."""
    target: str = ""
    """The address that a definition gives."""
    title: str = ""
    """The title that a definition gives."""
    align: str = ""
    tight: bool = False
    """It is a paragraph in a list that has no blank lines."""
    children: list["Node"] = field(default_factory=list)
    definitions: EnvType = field(default_factory=dict)

    @cached_property
    def spans(self) -> list[Span]:
        """The block's spans, parsed when a view first needs them. A row has all its cells'."""
        if self.kind == "row":
            bar = Span("text", " | ", self.line)
            return [span for cell in self.children for span in (bar, *cell.spans)][1:]
        worded = self.kind in ("heading", "paragraph", "cell", "definition")
        return read_spans(self.text, self.line, self.definitions) if worded else []

    @property
    def line(self) -> int:
        """Where it starts, counted from 1."""
        return self.lines.start + 1

    @property
    def language(self) -> str:
        return re.split(r"[^\w+#-]", self.label.strip())[0]

    def within(self, *kinds: str) -> list["Node"]:
        """The blocks of these kinds around it, outermost first."""
        return [outer for outer in self.inside if outer.kind in kinds]

    def opening(self) -> tuple["Node | None", list["Node"]]:
        """The paragraph that an item or footnote opens with, if it does, and its other blocks."""
        if self.children and self.children[0].kind == "paragraph":
            return self.children[0], self.children[1:]
        return None, self.children

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Document:
    """A parsed text. Views share the one that `parse` gives them, so none may change it."""

    def __init__(self, text: str, dialect: Dialect = Dialect.DESK) -> None:
        self.text = text
        self.lines: list[str] = _LINE.findall(text)
        """The lines as written, each with its own kind of line end."""
        is_site = dialect in (Dialect.SITE, Dialect.MDX)
        plain = printable(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
        self.blocks, plain = _without_front_matter(plain, or_json=is_site)
        self.preformatted: set[int] = set()
        """The lines, counted from 0, that a site would show as code in a `<pre>`."""
        if is_site:
            site = Expansion(plain, mdx=dialect is Dialect.MDX, is_code=_code_finder(plain))
            self.blocks += _blocks(site.text, {ENCLOSED: site.enclosed})
            self.preformatted = site.preformatted
        else:
            self.blocks += _blocks(plain, {})
        self.nodes = [node for block in self.blocks for node in block.walk()]
        """Every block at any depth, in order."""
        self.footnotes = {node.label: node for node in self.of_kind("footnote")}
        self.front_matter = "".join(self.source(it.lines) for it in self.of_kind("front_matter"))
        self.body = text[len(self.front_matter) :]

    def of_kind(self, *kinds: str) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]

    def spans(self) -> Iterator[Span]:
        """The spans of every block. A table's come twice: with their row, and with their cell."""
        return (span for node in self.nodes for span in node.spans)

    def opening(self) -> Node | None:
        """The first block after any front matter."""
        return next((it for it in self.blocks if it.kind != "front_matter"), None)

    def source(self, lines: range) -> str:
        return "".join(self.lines[lines.start : lines.stop])


def _room_taken(document: Document) -> int:
    return min(500 + len(document.text), CACHED_CHARACTERS // 3)


@cached(LRUCache(CACHED_CHARACTERS, _room_taken), lock=threading.Lock())
def parse(text: str, dialect: Dialect = Dialect.DESK) -> Document:
    return Document(text, dialect)


def _without_front_matter(text: str, *, or_json: bool) -> tuple[list[Node], str]:
    """The front matter as a block, if there is any, and the text with blank lines in its place."""
    if not (found := front_matter_of(text, or_json=or_json)):
        return [], text
    breaks = found.count("\n")
    return [Node("front_matter", range(breaks + 1), text=found)], "\n" * breaks + text[len(found) :]


def _code_finder(text: str) -> Callable[[int], bool]:
    """Says whether a line of a site's text is indented code. It parses only if it has to."""
    lines = text.split("\n")

    @cache
    def code() -> set[int]:
        nodes = (node for block in _blocks(text, {ENCLOSED: ()}) for node in block.walk())
        return {n for node in nodes if node.kind == "code" and not node.markup for n in node.lines}

    return lambda line: lines[line].startswith(("    ", "\t")) and line in code()


def _blocks(text: str, definitions: EnvType) -> list[Node]:
    blocks: list[Node] = []
    tokens: list[Token] = []
    PARSER.block.parse(text, PARSER, definitions, tokens)
    inside: list[Node] = []
    for token in tokens:
        if token.tag in ("thead", "tbody"):
            continue
        if token.type == "inline":
            inside[-1].text = token.content
        elif token.nesting < 0:
            inside.pop()
        else:
            node = _node(token, tuple(inside), definitions)
            (inside[-1].children if inside else blocks).append(node)
            inside += [node] * token.nesting
    return blocks


def _node(token: Token, inside: tuple[Node, ...], definitions: EnvType) -> Node:
    kind = token.type.removesuffix("_open")
    return Node(
        kind=_KINDS.get(kind, kind),
        lines=range(*token.map) if token.map else inside[-1].lines,
        inside=inside,
        text=token.content,
        tag=token.tag,
        markup=token.markup,
        label=token.meta.get("label", token.info),
        target=token.meta.get("url", ""),
        title=token.meta.get("title", ""),
        align=str(token.attrs.get("style", "")).removeprefix("text-align:"),
        tight=token.hidden,
        definitions=definitions,
    )
