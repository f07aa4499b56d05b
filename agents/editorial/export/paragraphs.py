"""Cuts Markdown into its smallest blocks, each with the bytes that it was written in."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from agents.editorial.characters import letters
from agents.editorial.document.display.escaping import VERBATIM
from agents.editorial.document.parser import MARKER
from agents.editorial.document.sentences import sentences
from agents.editorial.document.tree import Node, parse

_PREFIX = re.compile(r"(?:[ \t]*+(?:>|[-+*](?=[ \t])|\d{1,9}[.)](?=[ \t])))*+[ \t]*+")


@dataclass(frozen=True)
class Paragraph:
    """The source of a paragraph, heading, table row, rule or block of code."""

    gap: str
    """All that stands between it and the one before."""
    source: str
    """Its whole lines, without the last line end."""
    kind: str
    inside: tuple[str, ...]
    """The kinds of the lists, quotes and footnotes around it."""
    footnote: str
    """The label of the footnote that it opens, if it opens one."""

    @property
    def prefix(self) -> str:
        """The bullets, numbers and quote marks that it starts with."""
        found = _PREFIX.match(self.source) if self.inside and self.kind != "rule" else None
        return found[0] if found else ""

    @property
    def body(self) -> str:
        first, *rest = self.source[len(self.prefix) :].split("\n")
        margin = re.compile(rf"^[ \t>]{{0,{len(self.prefix)}}}")
        return "\n".join([first, *(margin.sub("", line) for line in rest)])

    @property
    def shape(self) -> tuple[object, ...]:
        return self.kind, self.inside, bool(self.prefix.strip("> \t"))

    def sentences(self) -> list[str]:
        """The paragraph's sentences, or a row's cells. Joined, they are its source again."""
        text = self.source
        cuts = set(accumulate(map(len, sentences(text))))
        if self.kind == "row":
            cuts |= {it.start() for it in re.finditer(r"\|", text)}
        for found in re.finditer(VERBATIM, text):
            cuts -= set(range(found.start() + 1, found.end()))
        return [text[start:end] for start, end in pairwise(sorted({0, *cuts, len(text)}))]

    def rewritten(self, prefix: str, body: str) -> "Paragraph":
        margin = re.sub(r"[^>\t]", " ", prefix)
        return replace(self, source=prefix + body.replace("\n", "\n" + margin))


def paragraphs(markdown: str) -> list[Paragraph]:
    """The text's paragraphs. Joined, they are the text again, up to the end of the last one.

    Front matter counts as a gap. So does an empty heading or block of code, which Word drops.
    """
    document = parse(markdown)
    starts = list(accumulate(map(len, document.lines), initial=0))
    found: list[Paragraph] = []
    done = 0
    for kind, lines, node in _smallest(document.nodes):
        gap, source = markdown[done : starts[lines.start]], document.source(lines).rstrip("\r\n")
        footnotes = (it for it in (*node.inside, node) if it.kind == "footnote")
        opened = [it for it in footnotes if it.line == node.line]
        around = node.within("blockquote", "bullet_list", "ordered_list", "footnote")
        inside = tuple(outer.kind for outer in around if outer not in opened)
        found.append(Paragraph(gap, source, kind, inside, opened[0].label if opened else ""))
        done += len(gap) + len(source)
    return found


def _smallest(nodes: list[Node]) -> Iterator[tuple[str, range, Node]]:
    for node in nodes:
        first = node.lines.start
        if node.kind in ("paragraph", "definition"):
            yield "text", node.lines, node
        elif node.kind == "footnote" and all(it.line > node.line for it in node.children):
            yield "text", range(first, first + 1), node
        elif node.kind in ("row", "rule") or (
            node.kind in ("heading", "code") and node.text.strip()
        ):
            yield node.kind, node.lines, node
        if node.kind == "row" and node.children[0].tag == "th":
            yield "alignment", range(first + 1, first + 2), node


def joined(some: list[Paragraph]) -> str:
    return "".join(each.gap + each.source for each in some)


def with_prose(markdown: str, change: Callable[[Paragraph], str]) -> str:
    """The text with a new source for each paragraph. Code and all between them keep their bytes."""
    some = paragraphs(markdown)
    written = (it.gap + (it.source if it.kind == "code" else change(it)) for it in some)
    return "".join(written) + markdown[len(joined(some)) :]


def shown_letters(markdown: str) -> str:
    """The `letters` of some Markdown, less those of its links' addresses and its markers."""
    return letters(re.sub(r"\]\([^()]*\)", "", MARKER.sub("", markdown)))
