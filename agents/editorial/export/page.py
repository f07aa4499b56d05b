"""A standalone HTML page."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from importlib.resources import files

from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.printed import anchor, entry, printed
from agents.editorial.model.details import Details

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>{title}</title>
{details}\
<style>{style}</style>
</head>
<body>
<article>
{body}</article>
<footer>{standing}<br>sha256:{digest}</footer>
</body>
</html>
"""
_POLICY = "default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'"
_IMAGES_WITHIN = "; img-src data:"


def as_html(prepared: PreparedEdition) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    notice = prepared.notice and f"<aside>{_blocks(parse(prepared.notice).blocks)}</aside>\n"
    body = _embedded(_blocks(parse(prepared.body).blocks), prepared)
    policy = _POLICY.format(b64encode(sha256(style.encode()).digest()).decode())
    return _PAGE.format(
        language=escape(prepared.language),
        policy=policy + _IMAGES_WITHIN * bool(prepared.images),
        title=escape(prepared.title or prepared.standing),
        details=_meta(prepared.edition.details),
        style=style,
        body=body + notice + _sources(prepared),
        standing=escape(prepared.standing),
        digest=prepared.edition.digest,
    )


def _meta(details: Details) -> str:
    fields = {
        "description": details.description,
        "keywords": ", ".join(details.tags),
        "author": details.author,
        "slug": details.slug,
    }
    return "".join(
        f'<meta name="{name}" content="{escape(it)}">\n' for name, it in fields.items() if it
    )


def _embedded(html: str, prepared: PreparedEdition) -> str:
    """The HTML with each image's content in place of its name. No text can look like a tag."""

    def address(name: re.Match[str]) -> str:
        image = prepared.images[name[0]]
        return f"data:{image.media_type};base64,{b64encode(image.content).decode()}"

    return re.sub(r'(?<=<img src=")[^"]+', address, html)


def _sources(prepared: PreparedEdition) -> str:
    entries = "".join(
        f'<li id="{anchor(number)}">{"".join(map(span_html, entry(source)))}</li>\n'
        for number, source in prepared.sources.items()
    )
    heading = f"<h2>{escape(prepared.sources_heading)}</h2>"
    return entries and f'<section class="sources">\n{heading}\n<ol>\n{entries}</ol>\n</section>\n'


def _blocks(nodes: Iterable[Node]) -> str:
    return "".join(map(_block, nodes))


def _block(node: Node) -> str:
    match node.kind:
        case "code":
            return f"<pre><code>{escape(node.text)}</code></pre>\n"
        case "rule":
            return "<hr>\n"
        case "table":
            head, rows = _block(node.children[0]), _blocks(node.children[1:])
            return f"<table><thead>{head}</thead>\n{rows and f'<tbody>{rows}</tbody>'}</table>\n"
        case "footnote":
            start = f'<div class="footnote" role="doc-footnote" id="{escape(anchor(node.label))}">'
            return f"{start}<sup>[{escape(node.label)}]</sup>{_blocks(node.children)}</div>\n"
    inside = _blocks(node.children) or "".join(map(span_html, printed(node)))
    attributes = node.align and f' class="{node.align}"'
    if node.kind == "ordered_list" and (start := str(int(node.children[0].label))) != "1":
        attributes = f' start="{start}"'
    return inside if node.tight else f"<{node.tag}{attributes}>{inside}</{node.tag}>\n"


def span_html(span: Span) -> str:
    if span.kind == "image":
        return f'<img src="{escape(span.target)}" alt="{escape(span.text)}">'
    html = "<br>\n" if span.kind == "hardbreak" else escape(span.text, quote=False)
    if span.kind == "citation":
        return f'<sup><a href="#{escape(span.target)}">{html}</a></sup>'
    for tag in ["code"] * (span.kind == "code") + [*reversed(span.styles)]:
        html = f"<{tag}>{html}</{tag}>"
    return f'<a href="{escape(span.target)}">{html}</a>' if span.target else html
