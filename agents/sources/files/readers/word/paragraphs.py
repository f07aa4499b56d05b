"""What each paragraph is: a title, a heading, an item of a list or plain text."""

import re

from agents.sources.files.readers.ooxml.elements import Xml, descendants, remove, select
from agents.sources.files.readers.word.building import new, new_run
from agents.sources.files.readers.word.numbering import Item, Numbering
from agents.sources.files.readers.word.styles import Styles

LONGEST_HEADING = 200
"""A longer paragraph is not a heading merely because it has a level in the outline."""

STYLE_MAP = """
p.title => h1.title:fresh
p.quote => blockquote > p:fresh
p.intensequote => blockquote > p:fresh
p.codeblock => pre:fresh
p.rule => hr:fresh
p.listcontinue => ul|ol > li > p:fresh
p.listcontinue2 => ul|ol > li > ul|ol > li > p:fresh
p.listcontinue3 => ul|ol > li > ul|ol > li > ul|ol > li > p:fresh
p.sourceheading => h2.sources:fresh
p.sourceentry => p.source:fresh
r.inlinecode => code
r.strong => strong
"""
"""mammoth's map from styles to HTML. Each style's id has become its `Styles.name`."""

_MAPPED = set(re.findall(r"^p\.(\w+)", STYLE_MAP, re.MULTILINE))
_HEADING = re.compile(r"heading([1-9]?)")
_CONTENTS = re.compile(r"(?:toc|contents|index)\d|tableof(?:figures|authorities)")
_PAGE_NUMBER = re.compile(r"\t *+[\divxlc, –-]++$")
_BULLETS, _NUMBERS = 1, 2
_DEEPEST_LIST = 4
"""mammoth's own limit."""


def settle_paragraphs(root: Xml, styles: Styles, numbering: Numbering, *, as_draft: bool) -> None:
    """Sets each paragraph's style and number: as text in a source, and as a list in a draft."""
    for paragraph in descendants(root, "w:p"):
        item = numbering.count(paragraph)
        name = styles.name(styles.of(paragraph))
        texts = descendants(paragraph, "w:t")
        if texts and _CONTENTS.fullmatch(name):
            texts[-1].text = _PAGE_NUMBER.sub("", texts[-1].text or "")
        words = "".join(text.text or "" for text in texts).strip()
        style = name if name in _MAPPED else _heading(paragraph, name, words, styles)
        for old in select(paragraph, "w:pPr"):
            remove(old)
        properties = [new("pStyle", val=style)] if style else []
        if item and words:
            if item.label and (style or not as_draft):
                paragraph.insert(0, new_run(f"{item.label} "))
            elif not style:
                properties.append(_in_list(paragraph, item))
        if properties:
            paragraph.insert(0, new("pPr", *properties))


def plain_numbering() -> Xml:
    """The two kinds of list that `settle_paragraphs` leaves."""
    root = new("numbering")
    for id_, kind in ((_BULLETS, "bullet"), (_NUMBERS, "decimal")):
        levels = (new("lvl", new("numFmt", val=kind), ilvl=n) for n in range(_DEEPEST_LIST + 1))
        root.append(new("abstractNum", *levels, abstractNumId=id_))
        root.append(new("num", new("abstractNumId", val=id_), numId=id_))
    return root


def _heading(paragraph: Xml, name: str, words: str, styles: Styles) -> str:
    if named := _HEADING.fullmatch(name):
        return f"Heading{min(int(named[1] or 1), 6)}"
    outline = styles.of_paragraph(paragraph, "w:pPr").get("outlineLvl", "")
    if name != "subtitle" and re.fullmatch("[0-8]", outline) and len(words) <= LONGEST_HEADING:
        return f"Heading{min(int(outline) + 1, 6)}"
    return ""


def _in_list(paragraph: Xml, item: Item) -> Xml:
    if item.label:
        paragraph.insert(0, new("bookmarkStart", name=f"item-{item.number}"))
    kind = new("numId", val=_NUMBERS if item.label else _BULLETS)
    return new("numPr", new("ilvl", val=min(item.depth, _DEEPEST_LIST)), kind)
