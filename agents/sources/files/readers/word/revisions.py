"""Tracked changes, which are read as if they had all been accepted."""

from lxml import etree

from agents.sources.files.readers.ooxml.elements import Xml, descendants, remove, select, tag

_RECORDS = ("w:rPrChange", "w:pPrChange", "w:trPrChange", "w:tcPrChange", "w:numberingChange")
_MARKS = ("w:rPr", "w:trPr")


def accept_changes(root: Xml) -> None:
    """Accepts all changes but deleted rows, since only `tables` knows what was merged with them."""
    etree.strip_elements(root, *map(tag, _RECORDS))
    joined = []
    for gone in descendants(root, "w:del", "w:moveFrom"):
        parent = gone.getparent()
        if parent is not None and parent.tag in map(tag, _MARKS):
            joined += select(parent, "parent::w:pPr/parent::w:p")
        else:
            remove(gone)
    etree.strip_tags(root, tag("w:ins"), tag("w:moveTo"))
    for paragraph in reversed(joined):
        _join_to_next(paragraph)


def _join_to_next(paragraph: Xml) -> None:
    """Takes away the end of a paragraph. What is left of it opens the next one."""
    content = select(paragraph, "*[not(self::w:pPr)]")
    following = paragraph.getnext()
    if following is not None and following.tag == tag("w:p"):
        start = len(select(following, "w:pPr"))
        for child in reversed(content):
            following.insert(start, child)
    elif content:
        return
    remove(paragraph)
