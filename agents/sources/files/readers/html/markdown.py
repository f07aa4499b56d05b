"""The article on a web page as a draft, in Markdown."""

import re
from contextlib import suppress
from html import escape
from urllib.parse import quote, urljoin

from agents.sources.files.readers.html import charsets, read_article, tree
from agents.sources.files.readers.html.tree import Node
from agents.sources.files.readers.html_draft import html_as_markdown

_KEPT_ATTRIBUTES = ("href", "src", "alt", "title", "lang")
_NUMBERS = ("start", "colspan", "rowspan")
_LANGUAGE = re.compile(r"\b(?:lang(?:uage)?|highlight)-([\w+#]+)")
_SPACES = re.compile(r"\s+", re.ASCII)
_FOLLOWED = re.compile(r"(?i)https?:|mailto:|tel:")


def as_markdown(content: bytes, address: str) -> str:
    stated = tree.parsed(charsets.page_text(content)).xpath("string(//base/@href)")
    base = _absolute(address, stated) or address
    reading, body, headline = read_article(content)
    if headline is not None:
        headline.tag = "h1"
    # Code is read first, while the elements around it still name its language.
    for node in list(body.iter("pre")):
        _plain_code(node)
    notes = _footnotes(body)
    for node in list(body.iter()):
        _plain(node, base)
    for number, (note, marks) in enumerate(notes.items(), 1):
        note.set("id", f"footnote-{number}")
        for mark in marks:
            mark.set("href", f"#footnote-{number}")
    title = f"<h1>{escape(reading.title)}</h1>" if headline is None and reading.title else ""
    text = html_as_markdown(
        title + tree.markup(body),
        code_language_callback=lambda pre: pre.get("lang"),
        keep_inline_images_in=["td", "a", "p", "span", *tree.HEADINGS],
    )
    return text.strip()


def _plain_code(pre: Node) -> None:
    near = [*pre.iter("code"), *tree.lineage(pre)[:3]]
    language = _LANGUAGE.search(" ".join(it.get("class", "") for it in near))
    for line_break in pre.iter("br"):
        line_break.text = "\n"
    code = pre.text_content()
    pre.clear(keep_tail=True)
    pre.text = code
    pre.set("lang", language[1] if language else "")


def _footnotes(body: Node) -> dict[Node, list[Node]]:
    """Each footnote, with the links that lead to it. Its own links back are erased."""
    items = {f"#{it.get('id')}": it for it in body.iter("li")}
    notes: dict[Node, list[Node]] = {}
    for link in list(body.iter("a")):
        target = link.get("href", "")
        if target in items and any(map(tree.is_notes, tree.lineage(items[target]))):
            notes.setdefault(items[target], []).append(link)
        elif target.startswith("#") and not notes.keys().isdisjoint(tree.lineage(link)):
            tree.erase(link)
    return notes


def _plain(node: Node, base: str) -> None:
    """Leaves only the attributes that Markdown has, with each address absolute."""
    had = dict(node.attrib)
    node.attrib.clear()
    node.attrib.update({it: had[it] for it in _KEPT_ATTRIBUTES if it in had})
    node.attrib.update({it: had[it] for it in _NUMBERS if had.get(it, "").isdecimal()})
    node.tail = _SPACES.sub(" ", node.tail or "")
    if node.tag != "pre":
        node.text = _SPACES.sub(" ", node.text or "")
    if node.tag == "th":
        node.tag = "td"
    if "href" in had:
        node.set("href", _absolute(base, had["href"]))
    if node.tag == "img":
        # A page that loads its images late has a placeholder in `src`.
        sources = (had.get("data-src"), had.get("src"), *had.get("srcset", "").split()[:1])
        node.set("src", next(filter(None, (_absolute(base, it) for it in sources if it)), ""))
        node.set("alt", re.sub(r"[\\\[\]]", r"\\\g<0>", " ".join(had.get("alt", "").split())))
        if not node.get("src"):
            tree.erase(node)


def _absolute(base: str, target: str) -> str:
    """The address as a Markdown link can hold it, or nothing if it leads to no page or person."""
    with suppress(ValueError):
        if _FOLLOWED.match(address := urljoin(base, target.strip())):
            return re.sub(r"[\s()<>|\\]", lambda it: quote(it[0]), address)
    return ""
