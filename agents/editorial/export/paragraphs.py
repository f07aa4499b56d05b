"""Cuts Markdown into its smallest blocks, each with the bytes that it was written in."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from agents.editorial.document.markdown import outline

CODE_SPAN = r"``++(?:[^`\n]|`(?!`)){1,2000}+``+|`[^`]++`"

_KINDS = {
    "paragraph_open": "text",
    "heading_open": "heading",
    "tr_open": "row",
    "fence": "code",
    "code_block": "code",
    "hr": "rule",
}
_CONTAINERS = ("blockquote", "bullet_list", "ordered_list")
_PREFIX = re.compile(r"(?:[ \t]*+(?:>|[-+*](?=[ \t])|\d{1,9}[.)](?=[ \t])))*+[ \t]*+")


@dataclass(frozen=True)
class Paragraph:
    """Also a heading, a table's row or a block of code."""

    gap: str
    """All that stands between it and the one before."""
    source: str
    """Its whole lines, without the last line end."""
    kind: str
    inside: tuple[str, ...]
    """The lists and quotes around it."""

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

    def rewritten(self, prefix: str, body: str) -> "Paragraph":
        margin = re.sub(r"[^>\t]", " ", prefix)
        return replace(self, source=prefix + body.replace("\n", "\n" + margin))


def paragraphs(markdown: str) -> list[Paragraph]:
    """Joined, their gaps and sources are the text again, up to the end of the last one.

    Word drops an empty heading or block of code, so those count as gaps.
    """
    lines = re.findall(r"[^\r\n]*+(?:\r\n|\r|\n|\Z)", markdown)
    starts = list(accumulate(map(len, lines), initial=0))
    found: list[Paragraph] = []
    inside: list[str] = []
    done = 0

    def add(kind: str, first: int, last: int) -> None:
        nonlocal done
        source = markdown[starts[first] : starts[last]].rstrip("\r\n")
        paragraph = Paragraph(markdown[done : starts[first]], source, kind, tuple(inside))
        if kind != "heading" or paragraph.body.strip("# \t"):
            found.append(paragraph)
            done = starts[first] + len(source)

    line = 0
    for token in outline(markdown):
        name = token.type.rpartition("_")[0]
        if name in _CONTAINERS:
            inside = [*inside, name] if token.nesting > 0 else inside[:-1]
        elif token.type in _KINDS and token.map and (token.content.strip() or token.tag != "code"):
            add(_KINDS[token.type], *token.map)
            line = token.map[1]
        elif token.type == "thead_close":
            add("alignment", line, line + 1)
    return found


def joined(some: list[Paragraph]) -> str:
    return "".join(each.gap + each.source for each in some)
