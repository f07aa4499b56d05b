"""Finding and changing the elements of Office XML."""

from functools import cache
from typing import Any, TypeAlias

from lxml import etree

Xml: TypeAlias = Any
"""An element of lxml, which has no types."""

_STANDARD = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "a": f"{_STANDARD}/drawingml/2006/main",
    "c": f"{_STANDARD}/drawingml/2006/chart",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dgm": f"{_STANDARD}/drawingml/2006/diagram",
    "m": f"{_STANDARD}/officeDocument/2006/math",
    "mc": f"{_STANDARD}/markup-compatibility/2006",
    "o": "urn:schemas-microsoft-com:office:office",
    "p": f"{_STANDARD}/presentationml/2006/main",
    "r": f"{_STANDARD}/officeDocument/2006/relationships",
    "v": "urn:schemas-microsoft-com:vml",
    "w": f"{_STANDARD}/wordprocessingml/2006/main",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "w15": "http://schemas.microsoft.com/office/word/2012/wordml",
    "wp": f"{_STANDARD}/drawingml/2006/wordprocessingDrawing",
}


def parsed(content: bytes) -> Xml:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(content, parser)


def is_on(flag: str | None) -> bool:
    return flag in ("1", "true", "on")


@cache
def tag(name: str) -> str:
    """The full form of a name such as `w:p`."""
    prefix, local = name.split(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


def local_name(element: Xml) -> str:
    return str(element.tag).rpartition("}")[2]


def select(element: Xml, path: str) -> list[Xml]:
    """The elements or strings at an XPath. There are none under an `element` that is None."""
    return [] if element is None else list(_compiled(path)(element))


def first(element: Xml, path: str, default: Xml = None) -> Xml:
    return next(iter(select(element, path)), default)


def number_at(element: Xml, path: str, default: int = 0) -> int:
    try:
        return int(first(element, path, default))
    except ValueError:
        return default


def descendants(element: Xml, *names: str) -> list[Xml]:
    """The elements with these names, in a list that outlasts changes to the tree."""
    return list(element.iter(*map(tag, names)))


def remove(element: Xml) -> None:
    # lxml takes quadratic time to move a large element out of its tree, and not to empty one.
    element.clear()
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def choose_alternatives(root: Xml) -> None:
    """Keeps one form of what is saved twice, for new and for old programs."""
    for both in reversed(descendants(root, "mc:AlternateContent")):
        new, old = first(both, "mc:Choice"), first(both, "mc:Fallback")
        has_text = select(new, ".//w:txbxContent | .//m:oMath | .//c:chart")
        kept = new if has_text or old is None else old
        for child in select(kept, "*"):
            both.addprevious(child)
        remove(both)


@cache
def _compiled(path: str) -> Xml:
    return etree.XPath(path, namespaces=NAMESPACES, smart_strings=False, regexp=False)
