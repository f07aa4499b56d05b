"""Turns Markdown into the text that a reader would see, with its `#` headings kept."""

import re
from textwrap import indent

from lxml import etree  # type: ignore[import-untyped]
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_BLOCKS = {"p", "div", "aside", "blockquote", "pre", "ul", "ol", "table", "summary", "dt", "dd"}
_OPENINGS = (
    dict.fromkeys(_BLOCKS, "\n\n")
    | {tag: f"\n\n{marks}" for tag, marks in _HEADINGS.items()}
    | {"li": "\n\n- ", "tr": "\n| ", "br": "\n"}
)
_CLOSINGS = dict.fromkeys([*_BLOCKS, *_HEADINGS], "\n\n") | {"td": " | ", "th": " | "}
_WRAP_IN_JAPANESE = re.compile(r"(?<=[、-鿿！-｠])\n(?=[、-鿿！-｠])")


def prose(markdown: str) -> str:
    """Leaves out markup, images, link targets, comments and scripts."""
    reader = _VisibleText()
    # The standard library's parser takes quadratic time on tags that are never closed.
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    parser.feed(f"<body>{_MARKDOWN.render(markdown)}".encode(errors="replace"))
    parser.close()
    text = "".join(reader.parts)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n")))).strip("\n")


class _VisibleText:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        self.parts = ["\n"]
        self._within: str | None = None

    def start(self, tag: str, attributes: object) -> None:
        self._flush()
        if tag in ("script", "style", "pre"):
            self._within = tag
        if tag in _OPENINGS and not (tag == "p" and self.parts[-1] == _OPENINGS["li"]):
            self.parts.append(_OPENINGS[tag])

    def end(self, tag: str) -> None:
        self._flush()
        if tag == self._within:
            self._within = None
        if tag in _CLOSINGS:
            self.parts.append(_CLOSINGS[tag])

    def data(self, data: str) -> None:
        self._unread.append(data)

    def close(self) -> None:
        self._flush()

    def _flush(self) -> None:
        data, self._unread = "".join(self._unread), []
        if not data:
            return
        if self._within == "pre":
            # Indented, a comment in code cannot pass for a heading.
            self.parts.append(indent(data, "    "))
        elif self._within is None:
            text = re.sub(r"[ \t\n]+", " ", _WRAP_IN_JAPANESE.sub("", data))
            if text := text.lstrip() if self.parts[-1][-1].isspace() else text:
                self.parts.append(text)
