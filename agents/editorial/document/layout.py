"""The policy view: the blocks that a format's rules speak of, without citations or footnotes."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

from agents.editorial.document.phrases import block_text, source_list
from agents.editorial.document.tree import Node, parse
from agents.editorial.model.formats import Markup

_MARKUP: dict[str, Markup] = {
    "heading": "headings",
    "bullet_list": "lists",
    "ordered_list": "lists",
    "blockquote": "block_quotes",
    "table": "tables",
    "code": "code_blocks",
    "rule": "dividers",
}
_INLINE_MARKUP: dict[str, Markup] = {
    "strong": "bold",
    "em": "italics",
    "s": "strikethrough",
    "code": "inline_code",
    "image": "images",
    "tag": "html",
}
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_WORD = re.compile(r"\w\S*")


class Layout:
    def __init__(self, markdown: str) -> None:
        document = parse(markdown)
        end = next((it.lines.start for it in source_list(document)), 0) or len(document.lines)
        self.nodes = [it for it in document.nodes if it.line <= end and not it.within("footnote")]
        leaves = (it for it in self.nodes if it.kind in ("heading", "paragraph", "cell"))
        self.prose = {node: text for node in leaves if (text := block_text(node))}
        """The words of each block that has any."""
        self.code = [node for node in self.nodes if node.kind == "code" and node.markup]
        self.titles = [node for node in self.prose if node.tag == "h1" and not node.inside]
        self.title = self.titles[0] if self.titles else None
        starts = [n for n, node in enumerate(self.nodes) if node.tag == "h2" and not node.inside]
        self.sections = {
            self.nodes[start]: self.nodes[start + 1 : stop]
            for start, stop in pairwise([*starts, len(self.nodes)])
        }
        """The blocks under each `##` heading."""

    def text(self, node: Node) -> str:
        return node.text if node.kind == "code" else self.prose.get(node, "")

    def markup(self) -> Iterator[tuple[Markup, Node]]:
        """Each kind of Markdown that the draft uses, with the block that uses it."""
        for node in self.nodes:
            if node.kind in _MARKUP:
                yield _MARKUP[node.kind], node
            spans = [] if node.kind in ("row", "definition") else node.spans
            shown = (span for span in spans if not span.text.startswith("<!--"))
            names = dict.fromkeys(name for span in shown for name in (span.kind, *span.styles))
            yield from ((_INLINE_MARKUP[name], node) for name in names if name in _INLINE_MARKUP)

    def length(self) -> tuple[int, bool]:
        """The count, and whether it is of characters because the language has no spaces."""
        text = " ".join(self.prose.values())
        spaced, unspaced = _UNSPACED.subn(" ", text)
        if unspaced > len(_WORD.findall(spaced)):
            return len("".join(text.split())), True
        return len(_WORD.findall(text)), False
