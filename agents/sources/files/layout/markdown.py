"""Markdown as the text that a reader would see."""

from html import escape

from agents.editorial.document.dialect import Dialect
from agents.editorial.document.site.tags import CAPTION
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Document, Node
from agents.sources.files.layout.html import code_span, visible_text


def prose(markdown: str, dialect: Dialect = Dialect.SITE) -> str:
    """The text without markup, site syntax, front matter, images, link targets and comments."""
    # A source is read once, so its tree is kept out of the cache.
    return visible_text("".join(map(_html, Document(markdown, dialect).blocks)))


def _html(node: Node) -> str:
    """The block as HTML, so that the source's own tags are read along with it."""
    if node.kind == "code":
        return f"<pre>{escape(node.text)}</pre>"
    inside = "".join(map(_html, node.children) if node.children else map(_inline, node.spans))
    if node.kind == "footnote":
        return f"<p>[^{escape(node.label)}]: {inside.removeprefix('<p>')}"
    if node.kind == "ordered_list":
        return f'<ol start="{node.children[0].label}">{inside}</ol>'
    if node.tight:
        return inside
    return f"<{node.tag}>{inside}</{node.tag}>" if node.tag else ""


def _inline(span: Span) -> str:
    if span.kind in ("image", "brackets", "emphasis") or "s" in span.styles:
        return ""
    if span.kind == "tag" and (caption := CAPTION.fullmatch(span.text)):
        return f" {caption[1]} "
    if span.kind in ("tag", "hardbreak"):
        return span.text if span.kind == "tag" else "<br>"
    text = code_span(span.text) if span.kind == "code" else span.text
    # A `>` stays, since it may end a comment that an earlier paragraph opened.
    return text.replace("&", "&amp;").replace("<", "&lt;")
