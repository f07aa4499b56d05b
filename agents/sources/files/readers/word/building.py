"""New elements for a Word file."""

from collections.abc import Sequence

from lxml import etree

from agents.editorial.characters import UNPRINTABLE
from agents.sources.files.readers.ooxml.elements import NAMESPACES, Xml, tag


def new(name: str, /, *children: Xml, **attributes: object) -> Xml:
    """An element such as `new("gridSpan", val=2)`."""
    named = {tag(f"w:{key}"): str(value) for key, value in attributes.items()}
    element = etree.Element(tag(f"w:{name}"), named, {"w": NAMESPACES["w"]})
    element.extend(children)
    return element


def new_text(words: str) -> Xml:
    element = new("t")
    element.text = UNPRINTABLE.sub("", words)
    return element


def new_run(words: str) -> Xml:
    return new("r", new_text(words))


def new_paragraph(words: str) -> Xml:
    return new("p", new_run(words))


def new_table(rows: Sequence[Sequence[str]]) -> Xml:
    return new("tbl", *(new("tr", *(new("tc", new_paragraph(it)) for it in row)) for row in rows))
