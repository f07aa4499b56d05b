"""The display view: Markdown that is safe to show, with its citations filled in.

Nothing is patched in place: the tree is written out again, so that the result holds only the
constructs that this module knows how to write. Front matter is left out.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from agents.editorial.document.article import unheaded_title
from agents.editorial.document.display import escaping
from agents.editorial.document.display.escaping import Fragment
from agents.editorial.document.display.published import as_published
from agents.editorial.document.parser import marker_ids
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse
from agents.editorial.model.details import image_name

Cite = Callable[[list[str]], str]
"""Gives the Markdown that stands for a run of markers, from their ids."""

_ALIGNMENTS = {"left": ":---", "center": ":---:", "right": "---:", "": "---"}
_RUNS_ON = {"footnote": ("paragraph", "footnote", "definition"), "definition": ("definition",)}


def cited(markdown: str) -> list[str]:
    """The ids that the text cites, in order of first use."""
    every = (each for span in parse(markdown).spans() for each in (span, *span.inside))
    return marker_ids(" ".join(span.text for span in every if span.kind == "citation"))


def safe(
    markdown: str,
    *,
    cite: Cite,
    links: Container[str] = (),
    footnotes: Container[str] = (),
    own: bool = False,
    images: Container[str] = (),
) -> str:
    """The text made safe, with `cite(ids)` for each run of markers and no link outside `links`.

    Footnotes named in `footnotes` keep Markdown's syntax for them. Others become plain paragraphs.
    People's `own` text keeps all its web links, gets its front matter's title, and is unwrapped.
    An image is spelt out, unless its file is among the attached `images`.
    """
    writer = _SafeWriter(cite, links, footnotes, own, images=images)
    title = unheaded_title(markdown) if own else ""
    return writer.blocks((parse(f"# {title}").blocks if title else []) + parse(markdown).blocks)


@dataclass(frozen=True)
class _SafeWriter:
    cite: Cite
    links: Container[str]
    footnotes: Container[str]
    own: bool
    images: Container[str] = ()

    def blocks(self, nodes: Sequence[Node]) -> str:
        written: list[str] = []
        last = None
        for node in nodes:
            if block := self._block(node):
                written += ["\n" if last and _adjoins(last, node, block) else "\n\n", block]
                last = node
        return "".join(written[1:])

    def _block(self, node: Node) -> str:
        match node.kind:
            case "paragraph" | "definition":
                lines = (line.lstrip(" \t") for line in self._inline(node).split("\n"))
                return "\n".join(escaping.block_start_escaped(it) for it in lines if it.strip())
            case "heading":
                title = escaping.closing_hashes_escaped(self._inline(node).replace("\n", " "))
                return f"{'#' * int(node.tag[1])} {title}"
            case "code":
                return escaping.code_block(node.text.removesuffix("\n"), node.language)
            case "blockquote":
                return _prefixed(self.blocks(node.children), "> ", "> ")
            case "bullet_list" | "ordered_list":
                inside = (child for item in node.children for child in item.children)
                loose = any(child.kind == "paragraph" and not child.tight for child in inside)
                return ("\n\n" if loose else "\n").join(map(self._block, node.children))
            case "list_item":
                marker = f"{node.label}{node.markup} "
                return _prefixed(self.blocks(node.children), marker, " " * len(marker))
            case "table":
                rows = [list(map(self._block, row.children)) for row in node.children]
                rows.insert(1, [_ALIGNMENTS[cell.align] for cell in node.children[0].children])
                return "\n".join(f"| {' | '.join(row)} |" for row in rows)
            case "cell":
                return self._inline(node).replace("|", r"\|")
            case "footnote":
                return self._footnote(node)
            case "rule":
                # After a list's dash, three more would make the whole line one rule.
                return "___" if node.inside else "---"
        return ""

    def _footnote(self, node: Node) -> str:
        colon, margin = (":", "    ") if node.label in self.footnotes else ("\\:", "")
        mark = self.cite([node.label]) + colon
        first, rest = node.opening()
        lead = f"{mark} {self._block(first)}" if first else mark
        return f"{lead}\n\n{_prefixed(self.blocks(rest), margin, margin)}".rstrip("\n")

    def _inline(self, node: Node) -> str:
        spans = as_published(node.spans) if self.own and node.kind != "definition" else node.spans
        links = {span.target for span in spans} if self.own else self.links
        return escaping.written(self._fragments(spans, links), edge=" ")

    def _fragments(self, spans: Iterable[Span], links: Container[str]) -> Iterator[Fragment]:
        linked = False
        for span in spans:
            match span.kind:
                case "code":
                    yield "code", span.text
                case "citation":
                    yield "markup", self.cite(marker_ids(span.text))
                case "emphasis":
                    yield "emphasis", span.text
                case "link_open":
                    linked = bool(escaping.WEB_ADDRESS.match(span.target)) and span.target in links
                    yield "markup", "[" if linked else ""
                case "link_close":
                    yield "markup", f"]({escaping.destination(span.target)})" if linked else ""
                    if aside := " ".join(f"{'' if linked else span.target} {span.title}".split()):
                        yield "text", f" ({aside})"
                    linked = False
                case "image" if (name := image_name(span.target)) in self.images:
                    yield from (("markup", "!["), ("text", span.alt), ("markup", f"]({name})"))
                case "image":
                    yield "text", "🖼 " if span.inside else "🖼"
                    yield from self._fragments(span.inside, ())
                    yield from (("text", " ("), ("code", " ".join(span.target.split())))
                    yield "text", " ".join(["", *span.title.split()]) + ")"
                case "tag":
                    yield from self._fragments(span.inside, () if linked else links)
                case "softbreak" | "hardbreak" if linked:
                    yield "text", " "
                case "softbreak" | "hardbreak":
                    yield "markup", "\n" if span.kind == "softbreak" else "  \n"
                case _:
                    yield "text", span.text


def _adjoins(last: Node, node: Node, written: str) -> bool:
    """Whether the block follows the last one with no blank line between them."""
    if node.kind in _RUNS_ON:
        *_, end = last.walk()
        return last.kind in _RUNS_ON[node.kind] and end.lines.stop == node.lines.start
    interrupts = node.kind != "paragraph" and re.match(r"(?:[-+*]|1.) \S", written)
    return last.kind == "paragraph" and last.tight and bool(interrupts)


def _prefixed(text: str, first: str, rest: str) -> str:
    prefixes = ((rest if n else first, line) for n, line in enumerate(text.split("\n")))
    return "\n".join(prefix + line if line else prefix.rstrip() for prefix, line in prefixes)
