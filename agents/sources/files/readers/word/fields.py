"""Content controls and fields, which are read as the values that they show."""

import re
from dataclasses import dataclass, field

from lxml import etree

from agents.sources.files.readers.ooxml.elements import (
    Xml,
    descendants,
    first,
    is_on,
    number_at,
    remove,
    select,
    tag,
)
from agents.sources.files.readers.word.building import new, new_text
from agents.sources.files.readers.word.styles import properties_in

_PAGE_NUMBERS = ("TOC", "TOA", "INDEX", "PAGE", "NUMPAGES", "SECTIONPAGES")
_OLD_RUBY = re.compile(r"\\o(?:\\a[cdlr])?\((?:\\s\\up ?\d+\([^()]*\)|[○□△◇])[,;]([^()]*)\)")
_CONTENT = ("w:t", "w:tab", "w:sym", "w:br", "w:noBreakHyphen")


def open_controls(root: Xml) -> None:
    """Puts what each content control holds in its place. A prompt to fill one in is dropped."""
    for control in descendants(root, "w:sdt"):
        texts = select(control, "w:sdtContent//w:t") if _has_state(control) else []
        if box := select(control, "w:sdtPr/w14:checkbox"):
            ticked = is_on(first(box[0], "w14:checked/@w14:val"))
            for place, text in enumerate(texts):
                text.text = "" if place else _box(ticked)
        elif is_on(properties_in(first(control, "w:sdtPr")).get("showingPlcHdr")):
            for text in texts:
                text.text = ""
    etree.strip_elements(
        root, *map(tag, ("w:sdtPr", "w:sdtEndPr", "w:smartTagPr", "w:customXmlPr"))
    )
    wrappers = ("w:sdt", "w:sdtContent", "w:smartTag", "w:customXml", "w:dir", "w:bdo")
    etree.strip_tags(root, *map(tag, wrappers))


def _has_state(control: Xml) -> bool:
    return bool(select(control, "w:sdtPr/w14:checkbox | w:sdtPr/w:showingPlcHdr"))


@dataclass
class _Field:
    start: Xml
    code: str = ""
    separator: Xml = None
    instructions: list[Xml] = field(default_factory=list)
    shown: list[Xml] = field(default_factory=list)


def settle_fields(root: Xml) -> None:
    """Leaves each field's result, and for mammoth the marks around a link."""
    for simple in descendants(root, "w:fldSimple"):
        code = new("instrText")
        code.text = simple.get(tag("w:instr"))
        simple.insert(0, new("r", _mark("begin"), code, _mark("separate")))
        simple.append(new("r", _mark("end")))
    etree.strip_tags(root, tag("w:fldSimple"))
    opened: list[_Field] = []
    for element in descendants(root, "w:fldChar", "w:instrText", *_CONTENT):
        kind = element.get(tag("w:fldCharType"))
        if kind == "begin":
            opened.append(_Field(element))
        elif not opened:
            continue
        elif kind == "separate":
            opened[-1].separator = element
        elif kind == "end":
            shown = _settle(opened.pop(), element)
            if opened:
                outer = opened[-1]
                (outer.instructions if outer.separator is None else outer.shown).extend(shown)
        elif opened[-1].separator is None:
            opened[-1].code += element.text or ""
            opened[-1].instructions.append(element)
        else:
            opened[-1].shown.append(element)


def _settle(found: _Field, end: Xml) -> list[Xml]:
    """Takes out what the field does not show, and returns the rest."""
    kind = next(iter(found.code.upper().split()), "")
    if kind == "HYPERLINK":
        return found.shown
    unseen = [found.start, *found.instructions, found.separator, end]
    value = _value(kind, found)
    if value:
        found.start.addprevious(new_text(value))
    if value is not None:
        unseen, found.shown = unseen + found.shown, []
    for element in unseen:
        if element is not None:
            remove(element)
    return found.shown


def _value(kind: str, found: _Field) -> str | None:
    """What to read in place of the saved result, if that will not do."""
    form = first(found.start, "w:ffData")
    if kind == "FORMCHECKBOX":
        box = properties_in(first(form, "w:checkBox"))
        return _box(is_on(box.get("checked", box.get("default"))))
    if kind == "FORMDROPDOWN":
        entries = dict(enumerate(select(form, "w:ddList/w:listEntry/@w:val")))
        usual = number_at(form, "w:ddList/w:default/@w:val")
        return entries.get(number_at(form, "w:ddList/w:result/@w:val", usual))
    if kind == "EQ":
        ruby = _OLD_RUBY.search(found.code)
        return ruby[1] if ruby else f" {_old_equation(found.code.strip()[2:])} "
    return "" if kind in _PAGE_NUMBERS else None


def _old_equation(code: str) -> str:
    """An equation field without its switches, such as `(1)/(2)` for `\\f(1,2)`."""
    code = re.sub(r"(?i)\\f ?\(([^(),;]*)[,;]([^(),;]*)\)", r" (\1)/(\2)", code)
    code = re.sub(r"(?i)\\s ?\\up ?\d*", "^", re.sub(r"(?i)\\r ?\(,?", "√(", code))
    return re.sub(r"\\[A-Za-z]+ ?\d*", "", code).replace(",", ", ").strip()


def _mark(kind: str) -> Xml:
    return new("fldChar", fldCharType=kind)


def _box(ticked: bool) -> str:
    return "☑" if ticked else "☐"
