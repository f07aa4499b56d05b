"""Turns Markdown into the text that a reader would see, with its `#` headings kept."""

import re
from html.parser import HTMLParser
from textwrap import indent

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
    reader.feed(_MARKDOWN.render(markdown))
    reader.close()
    text = "".join(reader.parts)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n")))).strip("\n")


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts = ["\n"]
        self._within: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("script", "style", "pre"):
            self._within = tag
        if tag in _OPENINGS and not (tag == "p" and self.parts[-1] == _OPENINGS["li"]):
            self.parts.append(_OPENINGS[tag])

    def handle_endtag(self, tag: str) -> None:
        if tag == self._within:
            self._within = None
        if tag in _CLOSINGS:
            self.parts.append(_CLOSINGS[tag])

    def handle_data(self, data: str) -> None:
        if self._within == "pre":
            # Indented, a comment in code cannot pass for a heading.
            self.parts.append(indent(data, "    "))
        elif self._within is None:
            text = re.sub(r"[ \t\n]+", " ", _WRAP_IN_JAPANESE.sub("", data))
            if text := text.lstrip() if self.parts[-1][-1].isspace() else text:
                self.parts.append(text)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # The standard parser raises on a `<![` that it does not know. Browsers skip it.
        return self.parse_bogus_comment(i)
