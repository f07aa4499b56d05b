"""A standalone HTML page."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files

from markdown_it.tree import SyntaxTreeNode

from agents.editorial.document.markdown import tree
from agents.editorial.export.document import Document, Run, entry, runs

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>{title}</title>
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


def as_html(document: Document) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    notice = document.notice and f"<aside>{_inside(tree(document.notice))}</aside>\n"
    return _PAGE.format(
        language=escape(document.language),
        policy=_POLICY.format(b64encode(sha256(style.encode()).digest()).decode()),
        title=escape(document.title or document.standing),
        style=style,
        body=_inside(tree(document.body)) + notice + _sources(document),
        standing=escape(document.standing),
        digest=document.piece.digest,
    )


def _sources(document: Document) -> str:
    entries = "".join(
        f'<li id="source_{number}">{_inline(entry(source))}</li>\n'
        for number, source in document.sources.items()
    )
    heading = f"<h2>{escape(document.sources_heading)}</h2>"
    return entries and f'<section class="sources">\n{heading}\n<ol>\n{entries}</ol>\n</section>\n'


def _inside(node: SyntaxTreeNode) -> str:
    return "".join(map(_block, node.children))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "inline":
            return _inline(list(runs(node)))
        case "paragraph" if node.hidden:
            return _inside(node)
        case "fence" | "code_block":
            return f"<pre><code>{escape(node.content)}</code></pre>\n"
        case "hr":
            return "<hr>\n"
    attributes = ""
    if "start" in node.attrs:
        attributes = f' start="{node.attrs["start"]}"'
    elif "style" in node.attrs:
        attributes = f' class="{str(node.attrs["style"]).removeprefix("text-align:")}"'
    return f"<{node.tag}{attributes}>{_inside(node)}</{node.tag}>\n"


def _inline(found: list[Run]) -> str:
    return "".join(
        f'<sup id="{run.anchor}">{escape(run.text)}</sup>'
        if run.anchor.startswith("note") and after.text.startswith(":")
        else _run(run)
        for run, after in zip(found, [*found[1:], Run("")], strict=False)
    )


def _run(run: Run) -> str:
    html = "<br>\n" if run.text == "\n" else escape(run.text, quote=False)
    if run.anchor:
        return f'<sup><a href="#{run.anchor}">{html}</a></sup>'
    for tag in reversed(run.styles):
        html = f"<{tag}>{html}</{tag}>"
    return f'<a href="{escape(run.url)}">{html}</a>' if run.url else html
