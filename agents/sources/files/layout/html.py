"""Turns Markdown into the text that a reader would see, with its structure kept.

Headings open with `#` and block quotations with `>`. Code is indented, or between backticks.
"""

import re
from textwrap import indent

from lxml import etree  # type: ignore[import-untyped]

_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_BLOCKS = {"p", "div", "aside", "blockquote", "pre", "ul", "ol", "table", "summary", "dt", "dd"}
_OPENINGS = (
    dict.fromkeys(_BLOCKS, "\n\n")
    | {tag: f"\n\n{marks}" for tag, marks in _HEADINGS.items()}
    | {"li": "\n\n- ", "tr": "\n| ", "br": "\n"}
)
_CLOSINGS = dict.fromkeys([*_BLOCKS, *_HEADINGS], "\n\n") | {"td": " | ", "th": " | "}
_WRAP_IN_JAPANESE = re.compile(r"(?<=[、-鿿！-｠])\n(?=[、-鿿！-｠])")
_SET_APART = ("blockquote", "aside")
_ATTRIBUTION = re.compile(r"[—―–]|--")
_ATTRIBUTION_BELOW = re.compile(rf"^(> .*+)\n\n(?={_ATTRIBUTION.pattern})", re.MULTILINE)


def visible_text(html: str) -> str:
    """The text of a fragment of HTML, laid out as `prose` lays it out."""
    reader = _VisibleText()
    # The standard library's parser takes quadratic time on tags that are never closed.
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    parser.feed(f"<body>{html}".encode(errors="replace"))
    parser.close()
    text = "\n".join(map(str.rstrip, "".join(reader.parts).split("\n")))
    return _ATTRIBUTION_BELOW.sub(r"\1\n", re.sub(r"\n{3,}", "\n\n", text)).strip("\n")


def code_span(code: str) -> str:
    return f"`` {code} ``" if "`" in code else f"`{code}`"


class _VisibleText:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        self.parts = ["\n"]
        self._within: str | None = None
        self._set_apart_from: list[int] = []

    def start(self, tag: str, attributes: object) -> None:
        self._flush()
        if tag in ("script", "style", "pre"):
            self._within = tag
        if tag in _SET_APART:
            self._set_apart_from.append(len(self.parts))
        if self._within and tag in _HEADINGS:
            tag = "p"
        if tag in _OPENINGS and not (tag == "p" and self.parts[-1] == _OPENINGS["li"]):
            self.parts.append(_OPENINGS[tag])

    def end(self, tag: str) -> None:
        self._flush()
        if tag == self._within:
            self._within = None
        if tag in _SET_APART and self._set_apart_from:
            start = self._set_apart_from.pop()
            if not self._set_apart_from:
                self._mark_quotation(start, tag)
        if tag in _CLOSINGS:
            self.parts.append(_CLOSINGS[tag])

    def data(self, data: str) -> None:
        self._unread.append(data)

    def close(self) -> None:
        self._flush()

    def _mark_quotation(self, start: int, tag: str) -> None:
        """Makes one block of a quotation and its attribution. An aside is one if it is signed."""
        lines = [line for line in "".join(self.parts[start:]).split("\n") if line.strip()]
        if lines and (tag == "blockquote" or _ATTRIBUTION.match(lines[-1])):
            self.parts[start:] = ["\n\n", *(f"> {line}\n" for line in lines)]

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
