"""Text boxes, charts and diagrams, which are read after the paragraph that holds them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from agents.editorial.export.images import PICTURE_PREFIX
from agents.sources.files.readers.ooxml.elements import (
    Xml,
    descendants,
    first,
    number_at,
    remove,
    select,
)
from agents.sources.files.readers.ooxml.graphics import INCH, LARGE_PICTURE, read_graphic
from agents.sources.files.readers.word.building import (
    new,
    new_paragraph,
    new_run,
    new_table,
    new_text,
)

_LENGTH = re.compile(r"(?<![\w-])(?:width|height): *(\d+(?:\.\d+)?)(pt|in|cm|mm|px)")
_IN_AN_INCH = {"pt": 72, "in": 1, "cm": 2.54, "mm": 25.4, "px": 96}
_HIDDEN = "*/wp:docPr[@hidden='1' or @hidden='true'] | v:*[contains(@style, 'visibility:hidden')]"
_PICTURES = ".//a:blip | .//v:imagedata"


@dataclass
class Unread:
    """A count of what has no text that can be read."""

    objects: int = 0
    pictures: int = 0
    """How many pictures there are, of any size."""


def spell_out_attached(root: Xml) -> None:
    """Puts its alt text and name after each picture that one of our exports had embedded."""
    for picture in select(root, f".//wp:docPr[starts-with(@name, '{PICTURE_PREFIX}')]"):
        run, alt = first(picture, "ancestor::w:r[1]"), " ".join(picture.get("descr", "").split())
        name = new_text(picture.get("name").removeprefix(PICTURE_PREFIX))
        code = new("r", new("rPr", new("rStyle", val="InlineCode")), name)
        for each in new_run(")"), code, new_run(f"🖼 {alt} (" if alt else "🖼 ("):
            run.addnext(each)


def lift_drawings(root: Xml, part: Callable[[str], Xml], unread: Unread) -> None:
    unread.objects += len(descendants(root, "w:altChunk", "w:subDoc"))
    # From the end, so that a drawing inside a text box goes along with that box.
    for drawing in reversed(descendants(root, "w:drawing", "w:pict", "w:object")):
        paragraph = first(drawing, "ancestor::w:p[1]")
        if paragraph is not None and not select(drawing, _HIDDEN):
            for block in reversed(_blocks(drawing, part, unread)):
                paragraph.addnext(block)
            if select(drawing, "wp:inline | self::w:object"):
                drawing.addprevious(new_text(_gap(drawing)))
        remove(drawing)


def _gap(drawing: Xml) -> str:
    """What keeps apart the figures on each side of a picture in the line."""
    before = first(drawing, "../preceding-sibling::w:r[1]/w:t[last()]/text()", "")
    return "\t" if before[-1:].isdigit() else ""


def _blocks(drawing: Xml, part: Callable[[str], Xml], unread: Unread) -> list[Xml]:
    blocks = select(drawing, ".//w:txbxContent/*")
    blocks += map(new_paragraph, select(drawing, ".//v:textpath/@string"))
    if graphic := read_graphic(drawing, part):
        unread.objects += graphic.unread
        blocks += map(new_paragraph, graphic.lines)
        return [*blocks, new_table(graphic.rows)] if graphic.rows else blocks
    is_picture = bool(select(drawing, _PICTURES))
    unread.pictures += is_picture
    if select(drawing, "self::w:object | o:OLEObject") or (is_picture and _is_large(drawing)):
        unread.objects += 1
    return blocks


def _is_large(drawing: Xml) -> bool:
    lengths = _LENGTH.findall(first(drawing, "v:*/@style", ""))
    sides = [float(length) / _IN_AN_INCH[unit] * INCH for length, unit in lengths]
    sides += (number_at(drawing, f"*/wp:extent/@{side}") for side in ("cx", "cy"))
    return sides[0] * sides[1] >= LARGE_PICTURE
