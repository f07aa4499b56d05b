"""HTML as a tree of only the elements that a reader sees."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from agents.sources.files.layout.visibility import is_struck, is_unseen

DEEPEST = 120
"""Elements below this depth give only their text, so that the tree can be walked by recursion."""
_ROLES = {"table": "table", "grid": "table", "row": "tr", "cell": "td", "gridcell": "td"}
_ROLES |= {"columnheader": "th", "rowheader": "th"}
_NUMBER = re.compile(r"\s*(-?\d{1,9})")
_NO_ATTRIBUTES: Mapping[str, str] = {}


class Element(NamedTuple):
    tag: str
    attributes: Mapping[str, str]
    children: list["Element | str"]

    @property
    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def find(self, tag: str) -> Iterator["Element"]:
        """The outermost elements with this tag inside it."""
        for child in self.elements:
            yield from [child] if child.tag == tag else child.find(tag)

    def number(self, attribute: str, default: int) -> int:
        found = attribute in self.attributes and _NUMBER.match(self.attributes[attribute])
        return int(found[1]) if found else default


def visible_elements(html: str) -> Element:
    # The standard library's parser takes quadratic time on tags that are never closed.
    parser = etree.HTMLParser(target=_Builder(), encoding="utf-8", huge_tree=True)
    parser.feed(f"<body>{html}".replace("\0", "").encode(errors="replace"))
    root: Element = parser.close()
    return root


class _Builder:
    """A target for lxml's parser, whose own tree loses whatever is nested too deep."""

    def __init__(self) -> None:
        self._open = [Element("", {}, [])]
        self._unseen_depth = 0
        self._data: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._unseen_depth:
            self._unseen_depth += 1
            return
        attributes = attributes or _NO_ATTRIBUTES  # lxml's own empty mapping is slow to ask.
        tag = _ROLES.get(attributes.get("role", ""), tag)
        element, parent = Element(tag, attributes, []), self._open[-1]
        if is_unseen(tag, attributes):
            self._unseen_depth = 1
            keeps_place = is_struck(tag, attributes) or "visibility" in attributes.get("style", "")
            if tag in ("td", "th") and keeps_place:
                parent.children.append(element)
            return
        self._flush()
        parent.children.append(element)
        self._open.append(element if len(self._open) < DEEPEST else parent)

    def end(self, tag: str) -> None:
        if self._unseen_depth:
            self._unseen_depth -= 1
            return
        self._flush()
        self._open.pop()
        if len(self._open) >= DEEPEST:
            self._data.append(" ")

    def data(self, data: str) -> None:
        if not self._unseen_depth:
            self._data.append(data)

    def close(self) -> Element:
        self._flush()
        return self._open[0]

    def _flush(self) -> None:
        if self._data:
            self._open[-1].children.append("".join(self._data))
            self._data = []
