"""Markdown for a static site."""

import re

import yaml

from agents.editorial.document.citations import named
from agents.editorial.document.emphasis import JOINER
from agents.editorial.document.escaping import CODE_SPAN
from agents.editorial.document.tree import printable
from agents.editorial.export.inline import own_images
from agents.editorial.export.paragraphs import paragraphs
from agents.editorial.export.prepared import PreparedEdition

# Site generators run their templates before Markdown, so inside code as well, where nothing can
# be escaped.
_TEMPLATE = re.compile(r"\{(?=[{%])")
_GUARD = re.compile(rf"(?<=[{{*~]){JOINER}|{JOINER}(?=[*~])")
_BRACE = re.compile(rf"\\.|{CODE_SPAN}|(?P<brace>\{{)")
_ESCAPED_BRACE = re.compile(rf"(?P<brace>\\\{{)|\\.|{CODE_SPAN}")


def as_markdown(prepared: PreparedEdition) -> str:
    notes = "\n".join(f"[^{n}]: {named(source)}" for n, source in prepared.sources.items())
    text = "\n\n".join(filter(None, [prepared.body, prepared.notice, printable(notes)]))
    for spelt, image in own_images(prepared.edition).items():
        text = text.replace(spelt, image)
    written = "".join(
        each.gap + (each.source if each.kind == "code" else _prose(each.source))
        for each in paragraphs(text)
    )
    return _TEMPLATE.sub("{" + JOINER, f"---\n{_front_matter(prepared)}---\n\n{written}\n")


def guarded(line: str) -> str:
    """A line of prose in which no site generator finds anything to run."""
    return _TEMPLATE.sub("{" + JOINER, _prose(line))


def unguarded(markdown: str, *, braces: bool) -> str:
    """The text without the export's joiners. With `braces`, each `\\{` is a `{` again."""
    text = _GUARD.sub("", markdown)
    return _ESCAPED_BRACE.sub(lambda it: "{" if it["brace"] else it[0], text) if braces else text


def _prose(markdown: str) -> str:
    """The text with each `{` escaped: it opens an expression in MDX, and attributes in kramdown."""
    return _BRACE.sub(lambda it: r"\{" if it["brace"] else it[0], markdown)


def _front_matter(prepared: PreparedEdition) -> str:
    edition = prepared.edition
    fields = {
        # Many themes print these fields as they are.
        "title": _without_tags(prepared.title),
        "date": edition.approved_at and edition.approved_at.date(),
        "piece": edition.companion or None,
        "version": edition.number,
        "hash": f"sha256:{edition.digest}",
        "approved_by": edition.approved_by and _without_tags(edition.approved_by),
        "approved_at": edition.approved_at and edition.approved_at.isoformat(timespec="seconds"),
        "draft": not edition.approved_by,
    }
    known = {name: value for name, value in fields.items() if value is not None}
    return yaml.safe_dump(known, sort_keys=False, allow_unicode=True, width=float("inf"))


def _without_tags(text: str) -> str:
    return re.sub(r"<(?=[A-Za-z/!?])", "＜", " ".join(printable(text).split()))
