"""Runs as a reader sees them: not the hidden or struck ones, and raised ones marked as such."""

import re
from collections.abc import Iterator
from functools import cache

from agents.sources.files.readers.ooxml.elements import (
    Xml,
    descendants,
    first,
    is_on,
    local_name,
    remove,
    select,
    tag,
)
from agents.sources.files.readers.ooxml.equations import equation_text
from agents.sources.files.readers.ooxml.symbols import in_font
from agents.sources.files.readers.word.building import new, new_run, new_text
from agents.sources.files.readers.word.styles import Properties, Styles, properties_in

SHIFT = 4
"""How far from the line, in half points, text must be moved to count as raised or lowered."""

_LETTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-", "softHyphen": ""}
_LINK_MARKS = ("fldChar", "instrText")
_UNSHOWN = ("rPr", "lastRenderedPageBreak", "commentReference", "delText", "delInstrText")
_TEXT = tag("w:t")


def settle_runs(root: Xml, styles: Styles, *, as_draft: bool) -> None:
    """Leaves only what mammoth is to show, in as few runs as can hold it.

    A draft keeps its emphasis, and its struck words as struck.
    """
    for run in descendants(root, "m:r") + select(root, "//w:rubyBase/w:r"):
        if _is_unseen(_look(properties_in(first(run, "w:rPr")), {}, styles)):
            remove(run)
    for ruby in descendants(root, "w:ruby"):
        ruby.addprevious(new_text("".join(select(ruby, "w:rubyBase//w:t/text()"))))
        remove(ruby)
    _write_equations(root)
    for paragraph in descendants(root, "w:p"):
        inherited = styles.properties(styles.of(paragraph), "w:rPr")
        runs = list(_runs_in(paragraph))
        own = [properties_in(first(run, "w:rPr")) for run in runs]
        looks = [_look(it, inherited, styles) for it in own]
        # A paragraph that is moved as a whole has nothing raised.
        line = min(map(_position, looks), key=abs, default=0)
        last, last_shown = None, None
        for run, direct, look in zip(runs, own, looks, strict=True):
            shown = {name: "1" for name in "bi" if as_draft and is_on(direct.get(name))}
            if height := _height(look, line):
                shown["vertAlign"] = height
            if (style := styles.name(direct.get("rStyle", ""))) in ("inlinecode", "strong"):
                shown["rStyle"] = style
            unseen = _is_unseen(look) or style == "placeholdertext"
            if as_draft and _is_struck(look) and not is_on(look.get("vanish")):
                shown["strike"], unseen = "1", False
            _simplify(run, look, unseen=unseen)
            if not len(run):
                remove(run)
            elif shown == last_shown and run.getprevious() is last and _only_text(run, last):
                last[-1].text += run[0].text
                remove(run)
            else:
                if shown and not select(run, "w:footnoteReference | w:endnoteReference"):
                    run.insert(0, new("rPr", *(new(name, val=it) for name, it in shown.items())))
                last, last_shown = run, shown


def _runs_in(element: Xml) -> Iterator[Xml]:
    """The paragraph's own runs, and not those of its text boxes."""
    for child in element:
        if child.tag == tag("w:r"):
            yield child
        elif child.tag != tag("w:pPr"):
            yield from _runs_in(child)


def _write_equations(root: Xml) -> None:
    for equation in descendants(root, "m:oMathPara") + descendants(root, "m:oMath"):
        if equation.getparent() is None:
            continue
        text = "; ".join(map(equation_text, select(equation, "m:oMath") or [equation]))
        if first(equation, "preceding-sibling::*[1]", new("r")).xpath("string()")[-1:].isdigit():
            text = f" {text}" if text[:1].isdigit() else text
        if first(equation, "following-sibling::*[1]", new("r")).xpath("string()")[:1].isdigit():
            text += " "
        run = new_run(text)
        equation.addprevious(run if select(equation, "ancestor::w:p") else new("p", run))
        remove(equation)


def _look(direct: Properties, inherited: Properties, styles: Styles) -> Properties:
    return inherited | styles.properties(direct.get("rStyle", ""), "w:rPr") | direct


def _is_unseen(look: Properties) -> bool:
    return is_on(look.get("vanish")) or _is_struck(look)


def _is_struck(look: Properties) -> bool:
    return is_on(look.get("strike")) or is_on(look.get("dstrike"))


def _position(look: Properties) -> float:
    return _half_points(look.get("position", "0"))


@cache
def _half_points(written: str) -> float:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)(pt)?", written)
    return float(found[1]) * (2 if found[2] else 1) if found else 0


def _height(look: Properties, line: float) -> str:
    if look.get("vertAlign") in ("superscript", "subscript"):
        return look["vertAlign"]
    shift = _position(look) - line
    return "superscript" if shift >= SHIFT else "subscript" if shift <= -SHIFT else ""


def _simplify(run: Xml, look: Properties, *, unseen: bool) -> None:
    """Turns the run's tabs, symbols and the like into text, and drops what does not show."""
    for child in list(run):
        name = local_name(child)
        if name in _UNSHOWN or (unseen and name not in _LINK_MARKS):
            remove(child)
        elif name == "cr":
            child.tag = tag("w:br")
        elif (text := _letters(child, name, look)) is not None:
            before = child.getprevious()
            if before is not None and before.tag == _TEXT:
                before.text += text
                remove(child)
            else:
                child.clear()
                child.tag, child.text = _TEXT, text


def _letters(element: Xml, name: str, look: Properties) -> str | None:
    if name == "t":
        return in_font(element.text or "", look.get("rFonts", "")).replace("\xad", "")
    if name == "sym":
        letter = chr(int(element.get(tag("w:char"), "20"), 16))
        return new_text(in_font(letter, element.get(tag("w:font"), ""))).text or ""
    if name == "br" and element.get(tag("w:type")) in ("page", "column"):
        return "\t"
    return _LETTERS.get(name)


def _only_text(run: Xml, last: Xml) -> bool:
    return len(run) == 1 and run[0].tag == last[-1].tag == _TEXT and len(last[-1].text) < 5000
