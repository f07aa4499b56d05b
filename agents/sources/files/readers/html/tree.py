"""A page as an lxml tree, and the ways to measure and cut it that the other steps share."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import lxml.html
from lxml import etree

from agents.editorial.characters import printable
from agents.sources.files.readers import UnreadableError

Node: TypeAlias = Any
"""An element of lxml, which has no type stubs."""

DEEPEST = 80
"""Wrappers below this depth are undone, so that no step takes time for each level."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BOXES = {"div", "section", "article", "main", "header", "footer", "aside", "nav", "form", "center"}
BOXES |= {"ul", "ol", "dl", "details", "table", "dialog", "menu"}
BLOCKS = {*BOXES, *HEADINGS, "p", "li", "dt", "dd", "tr", "td", "th", "pre", "blockquote", "figure"}
BLOCKS |= {"figcaption", "address", "body"}

_WRAPPERS = {"div", "section", "span", "font", "b", "i", "u", "em", "strong", "center", "small"}
# lxml drops what follows the end of the page, and refuses to store control characters.
_END_OF_PAGE = re.compile(r"(?i)</(?:body|html)\s*>")
_CONTROL_ENTITY = re.compile(r"(?i)&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01])|x0*(?:[1-8bcef]|1[\da-f]));")
_NOTES = re.compile(r"foot-?note|end-?note|references|bibliography")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|_+|--+")


def parsed(html: str) -> Node:
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    # The usual lookup calls Python for every element that is touched.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(lxml.html.HtmlElement))
    html = _CONTROL_ENTITY.sub(" ", printable(_END_OF_PAGE.sub(" ", html)))
    page = etree.fromstring(html.encode(), parser)
    # At its limit on nesting, the parser stops and gives what it has.
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise UnreadableError("too_large")
    if page is None:
        raise UnreadableError("empty")
    return page


def plain_body(page: Node) -> Node:
    """The page as one `body`. Without that tag, lxml leaves newer elements in the head."""
    for part in list(page.iter("head", "body")):
        part.tag = "div"
    page.tag, depth = "body", 0
    for event, node in etree.iterwalk(page, ("start", "end")):
        if event == "end":
            depth -= node.tag != "too-deep"
        elif depth < (DEEPEST if node.tag in _WRAPPERS else DEEPEST + 20):
            depth += 1
        else:
            if node.tag in BLOCKS or node.tag in ("br", "sup", "sub"):
                node.text, node.tail = f" {node.text or ''}", f" {node.tail or ''}"
            node.tag = "too-deep"
    etree.strip_tags(page, "too-deep")
    return page


def markup(node: Node) -> str:
    return str(lxml.html.tostring(node, encoding="unicode"))


def walk(root: Node, enters: Callable[[Node], bool] = lambda _: True) -> Iterator[Node]:
    """The elements inside the root, in order. One that is emptied meanwhile is not entered."""
    waiting = list(reversed(root))
    while waiting:
        yield (node := waiting.pop())
        if len(node) and enters(node):
            waiting.extend(reversed(node))


def erase(node: Node, *, keep_break: bool = True) -> None:
    """Empties an element. A block still parts the text on its two sides, and a cell stays."""
    if node.tag in ("td", "th"):
        node.text, node[:] = "", []
    else:
        node.clear(keep_tail=True)
        node.tag = "div" if keep_break and node.tag in BLOCKS else "span"


def lineage(node: Node | None) -> list[Node]:
    """The element and those around it, from the inside out."""
    return [] if node is None else [node, *node.iterancestors()]


def words(node: Node) -> str:
    for line_break in node.iter("br"):
        line_break.tail = f" {(line_break.tail or '').lstrip()}"
    return " ".join(node.text_content().split())


def names(node: Node) -> str:
    """The element's classes and id, in one spelling: `siteTitle` and `site_title` as site-title."""
    written = node.get("class", "") + " " + node.get("id", "")
    return "" if written == " " else _WORD_START.sub("-", written.strip()).lower()


def is_content(node: Node) -> bool:
    return node.tag in ("article", "main") or node.get("role") == "main"


def in_content(node: Node) -> bool:
    return any(map(is_content, node.iterancestors()))


def within(node: Node, *tags: str) -> bool:
    return next(node.iterancestors(*tags), None) is not None


def is_notes(node: Node) -> bool:
    return bool(_NOTES.search(f"{names(node)} {node.get('role')}"))


class Lengths:
    """How many characters each element holds, and how many of those are in links."""

    def __init__(self, root: Node) -> None:
        self.text: Counter[Node] = Counter()
        self.links: Counter[Node] = Counter()
        for node in reversed(list(root.iter())):
            self.text[node] = text = self.text.get(node, 0) + len((node.text or "").strip())
            if node.tag == "a" and "href" in node.attrib:
                self.links[node] = text
            parent = node.getparent()
            self.text[parent] += text + len((node.tail or "").strip())
            if node in self.links:
                self.links[parent] += self.links[node]

    def prose(self, node: Node) -> int:
        return self.text[node] - self.links[node]
