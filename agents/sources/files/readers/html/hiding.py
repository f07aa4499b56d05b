"""Drops what a visitor never sees, and keeps what is only folded away or waiting for a script."""

import re

from agents.sources.files.layout.visibility import is_struck, is_unseen
from agents.sources.files.readers.html.styles import apply_styles
from agents.sources.files.readers.html.tree import Node, erase, names, walk, words

LONGEST_NOTICE = 600

_FALLBACKS = {"video", "audio", "canvas", "object", "applet", "noframes", "noembed", "desc"}
_FOR_SCREEN_READERS = re.compile(
    r"(?<!\S)(?:sr-only|visually-?hidden|screen-reader-(?:text|only)|element-invisible)(?!\S)"
)
_FOLDED = re.compile(
    r"\b(?:tab-?(?:pane|panel|content|item)|tabs?-(?:panel|body|content)|tabbed|accordion"
    r"|collaps(?:e|ed|ible)|faq|spoiler|toggle-content|expandable|(?:read|show)-?more)\b"
)
_SCRIPTED = ("x-show", "x-cloak", "v-cloak", "ng-cloak")
_PERMALINK = re.compile(r"\s*[#¶🔗\u200b\ue000-\uf8ff]\s*")
_ABOUT_SCRIPTS = re.compile(r"(?i)script|\bjs\b|browser")
_STREAMED = re.compile(r"S:[\da-f]+")


def drop_unseen(page: Node) -> None:
    for notice in list(page.iter("noscript")):  # Some forums serve their content in one.
        text = words(notice)
        if text.startswith("<") or (len(text) < LONGEST_NOTICE and _ABOUT_SCRIPTS.search(text)):
            erase(notice)
    apply_styles(page)
    switches = page.xpath("//@aria-controls | //@data-target | //@data-bs-target")
    openable = {name.removeprefix("#") for value in switches for name in value.split()}
    linked = {it[1:] for it in page.xpath("//a/@href[starts-with(., '#')]")}
    openable.update(linked.intersection(it.get("id") for it in page.iter("div", "section")))
    length = _length(page)
    page.attrib.clear()
    for node in walk(page):
        if node.tag == "script" and node.get("type", "").startswith("math/tex"):
            node.tag, node.text = "span", f" {node.text or ''} "
        elif node.tag in _FALLBACKS:
            erase(node)
        elif node.tag == "img" and _fills_a_cell(node):  # A tick or a cross.
            node.tail = "" if re.search(r"\d", node.get("alt", "")) else node.get("alt")
        elif _FOR_SCREEN_READERS.search(node.get("class", "")) and not _fills_a_cell(node):
            erase(node)
        elif node.tag == "a" and _PERMALINK.fullmatch(node.text or "") and not len(node):
            node.text = ""  # Shown only under the pointer.
        elif is_unseen(node.tag, node.attrib):
            is_never_read = is_unseen(node.tag, {}) or is_struck(node.tag, node.attrib)
            if not is_never_read and (_is_the_page(node, length) or _can_be_opened(node, openable)):
                _show(node)
            else:
                erase(node, keep_break=False)


def _fills_a_cell(node: Node) -> bool:
    """Whether the element is all the text of a cell, in a table that has a header."""
    cell = next(node.iterancestors("td"), None)
    if cell is None or len(cell) > 2 or words(cell) != words(node):
        return False
    return bool(cell.xpath("ancestor::table[1]/descendant::tr[1]/th"))


def _is_the_page(node: Node, page_length: int) -> bool:
    """Whether there is no page without this element, so that a script must show it."""
    parts = "descendant-or-self::*[self::main or self::article or self::h1 or @role='main']"
    return node.tag == "body" or (bool(node.xpath(parts)) and 2 * _length(node) > page_length)


def _length(node: Node) -> int:
    texts = (it.text for it in node.iter() if it.text and it.tag not in ("script", "style"))
    return sum(len(text.strip()) for text in texts)


def _can_be_opened(node: Node, openable: set[str]) -> bool:
    name, before = node.get("id", ""), node.getprevious()
    is_by_a_switch = _FOLDED.search(names(node.getparent())) or (
        before is not None and ("aria-expanded" in before.attrib or _FOLDED.search(names(before)))
    )
    return bool(
        node.get("role") == "tabpanel"
        or (name and name in openable)
        or _STREAMED.fullmatch(name)
        or any(mark in node.attrib for mark in _SCRIPTED)
        or _FOLDED.search(names(node))
        or (node.tag in ("div", "dd", "section") and is_by_a_switch)
    )


def _show(node: Node) -> None:
    for hiding in ("hidden", "style"):
        node.attrib.pop(hiding, None)
    classes = node.get("class", "").split()
    node.set("class", " ".join(it for it in classes if not is_unseen("", {"class": it})))
