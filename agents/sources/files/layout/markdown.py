"""Markdown as the text that a reader would see."""

from html import escape

from agents.editorial.document.dialect import Dialect
from agents.editorial.document.site.tags import CAPTION
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Document, Node
from agents.sources.files.layout.html import code_span, visible_text


def prose(markdown: str, dialect: Dialect = Dialect.SITE, *, emphasis: bool = False) -> str:
    """The text without markup, site syntax, front matter, images, link targets and comments.

    With `emphasis`, the marks of bold and italics stay.
    """
    # A source is read once, so its tree is kept out of the cache.
    return visible_text("".join(_html(it, emphasis) for it in Document(markdown, dialect).blocks))


def _html(node: Node, emphasis: bool) -> str:
    """The block as HTML, so that the source's own tags are read along with it."""
    if node.kind == "code":
        return f"<pre>{escape(node.text)}</pre>"
    if node.children:
        inside = "".join(_html(child, emphasis) for child in node.children)
    else:
        inside = "".join(_inline(span, emphasis) for span in node.spans)
    if node.kind == "footnote":
        return f"<p>[^{escape(node.label)}]: {inside.removeprefix('<p>')}"
    if node.kind == "ordered_list":
        return f'<ol start="{node.children[0].label}">{inside}</ol>'
    if node.tight:
        return inside
    return f"<{node.tag}>{inside}</{node.tag}>" if node.tag else ""


def _inline(span: Span, emphasis: bool) -> str:
    if emphasis and span.kind == "emphasis" and "s" not in span.styles:
        return span.text.strip("~")
    if span.kind in ("image", "brackets", "emphasis") or "s" in span.styles:
        return ""
    if span.kind == "tag" and (caption := CAPTION.fullmatch(span.text)):
        return f" {caption[1]} "
    if span.kind in ("tag", "hardbreak"):
        return span.text if span.kind == "tag" else "<br>"
    text = code_span(span.text) if span.kind == "code" else span.text
    # A `>` stays, since it may end a comment that an earlier paragraph opened.
    return text.replace("&", "&amp;").replace("<", "&lt;")
