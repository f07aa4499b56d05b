"""A Word file as HTML. One pass over its XML leaves what a reader sees, and mammoth converts it."""

from collections.abc import Callable

from lxml import etree

from agents.sources.files.readers import UnreadableError
from agents.sources.files.readers.ooxml.elements import Xml, choose_alternatives, tag
from agents.sources.files.readers.ooxml.package import Package, relations_of, zipped
from agents.sources.files.readers.word.drawings import Unread, lift_drawings, spell_out_attached
from agents.sources.files.readers.word.fields import open_controls, settle_fields
from agents.sources.files.readers.word.numbering import Numbering
from agents.sources.files.readers.word.paragraphs import (
    STYLE_MAP,
    plain_numbering,
    settle_paragraphs,
)
from agents.sources.files.readers.word.revisions import accept_changes
from agents.sources.files.readers.word.runs import settle_runs
from agents.sources.files.readers.word.styles import Styles
from agents.sources.files.readers.word.tables import settle_tables

_NO_TEXT = ("w:bookmarkStart", "w:bookmarkEnd", "w:proofErr", "w:sectPr", "w:tabs")


def word_html(package: Package, *, as_draft: bool) -> tuple[str, Unread]:
    """The body and its notes. Page headers, page footers and comments are left out."""
    import mammoth

    name_of = part_names(package)
    styles, lists = Styles(package.xml(name_of("styles"))), package.xml(name_of("numbering"))
    parts, unread = {"word/numbering.xml": etree.tostring(plain_numbering())}, Unread()
    for kind in ("document", "footnotes", "endnotes"):
        if (name := name_of(kind)) in package.parts:
            root = visible(package, name, styles, unread, as_draft)
            settle_paragraphs(root, styles, Numbering(lists, styles), as_draft=as_draft)
            parts[f"word/{kind}.xml"] = etree.tostring(root)
            if relations_of(name) in package.parts:
                parts[relations_of(f"word/{kind}.xml")] = package.read(relations_of(name))
    converted = mammoth.convert_to_html(
        zipped(parts), style_map=STYLE_MAP, include_embedded_style_map=False
    )
    return str(converted.value), unread


def part_names(package: Package) -> Callable[[str], str]:
    """Gives the name of the part of a kind, such as `document` or `styles`."""
    body = package.related("").get("officeDocument", "")
    body = body if body in package.parts else "word/document.xml"
    if body not in package.parts:
        raise UnreadableError("damaged")
    related = package.related(body) | {"document": body}
    return lambda kind: related.get(kind, f"word/{kind}.xml")


def visible(
    package: Package, name: str, styles: Styles, unread: Unread, as_draft: bool = False
) -> Xml:
    """The part with only what a reader sees."""
    root, related = package.xml(name), package.related(name)
    choose_alternatives(root)
    etree.strip_elements(root, *map(tag, _NO_TEXT))
    open_controls(root)
    accept_changes(root)
    settle_fields(root)
    settle_tables(root)
    if as_draft:
        spell_out_attached(root)
    settle_runs(root, styles, as_draft=as_draft)
    lift_drawings(root, lambda id_: package.xml(related.get(id_, "")), unread)
    return root
