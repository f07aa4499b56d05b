"""Markdown for a static site."""

import re

import yaml

from agents.editorial.document.citations import named
from agents.editorial.export.document import JOINER, Document, printable
from agents.editorial.export.paragraphs import CODE_SPAN, paragraphs

# Site generators run their templates before Markdown, so inside code as well, where nothing can
# be escaped.
_TEMPLATE = re.compile(r"\{(?=[{%])")
_BRACE = re.compile(rf"\\.|{CODE_SPAN}|(?P<brace>\{{)")
_ESCAPED_BRACE = re.compile(rf"(?P<brace>\\\{{)|\\.|{CODE_SPAN}")
_OWN_FOOTNOTE = re.compile(r"^(\[\^(?!\d+\])[\w-]+\])\\:", re.MULTILINE)


def as_markdown(document: Document) -> str:
    notes = "\n".join(f"[^{n}]: {named(source)}" for n, source in document.sources.items())
    text = "\n\n".join(filter(None, [document.body, document.notice, printable(notes)]))
    written = "".join(
        each.gap + (each.source if each.kind == "code" else _prose(each.source))
        for each in paragraphs(text)
    )
    return _TEMPLATE.sub("{" + JOINER, f"---\n{_front_matter(document)}---\n\n{written}\n")


def unguarded(markdown: str, *, braces: bool) -> str:
    """Without the joiners that the export added, and the backslashes before `braces`."""
    text = (
        markdown.replace("{" + JOINER, "{")
        .replace("**" + JOINER, "**")
        .replace(JOINER + "**", "**")
    )
    return _ESCAPED_BRACE.sub(lambda it: "{" if it["brace"] else it[0], text) if braces else text


def _prose(markdown: str) -> str:
    """A single brace is an expression in MDX, and sets attributes in kramdown."""
    text = _BRACE.sub(lambda it: r"\{" if it["brace"] else it[0], markdown)
    return _OWN_FOOTNOTE.sub(r"\1:", text)


def _front_matter(document: Document) -> str:
    piece = document.piece
    fields = {
        # Many themes print these fields as they are.
        "title": _without_tags(document.title),
        "date": piece.approved_at and piece.approved_at.date(),
        "version": piece.number,
        "hash": f"sha256:{piece.digest}",
        "approved_by": piece.approved_by and _without_tags(piece.approved_by),
        "approved_at": piece.approved_at and piece.approved_at.isoformat(timespec="seconds"),
        "draft": not piece.approved_by,
    }
    known = {name: value for name, value in fields.items() if value is not None}
    return yaml.safe_dump(known, sort_keys=False, allow_unicode=True, width=float("inf"))


def _without_tags(text: str) -> str:
    return re.sub(r"<(?=[A-Za-z/!?])", "＜", " ".join(printable(text).split()))
