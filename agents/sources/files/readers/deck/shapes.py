"""What the shapes of one slide say, as HTML in reading order."""

from collections.abc import Callable
from html import escape
from typing import Any

from agents.sources.files.readers.deck.order import Box, Placed, in_reading_order
from agents.sources.files.readers.deck.text import as_html, paragraphs, rows_html, table_html
from agents.sources.files.readers.ooxml.elements import (
    Xml,
    choose_alternatives,
    first,
    is_on,
    local_name,
    number_at,
    parsed,
    select,
)
from agents.sources.files.readers.ooxml.graphics import LARGE_PICTURE, read_graphic

_SHAPES = "p:sp | p:grpSp | p:pic | p:graphicFrame"
_PLACEHOLDERS = "p:cSld/p:spTree/p:sp[p:nvSpPr/p:nvPr/p:ph]"
_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")
_FRAME = "p:spPr/a:xfrm[a:off] | p:grpSpPr/a:xfrm[a:off] | p:xfrm[a:off]"


class SlideText:
    """A slide of python-pptx, read. `page` is the part of it that the audience sees."""

    def __init__(self, slide: Any, page: Box) -> None:
        self._part, self._page = slide.part, page
        layout = slide.slide_layout
        self._layout, self._master = layout.element, layout.slide_master.element
        self.title = ""
        self.is_title_slide = self._layout.get("type") == "title"
        self.unread = 0
        """How many large pictures, films and embedded files it has."""
        self.has_picture = bool(select(slide.element, "p:cSld/p:bg//a:blip"))
        choose_alternatives(slide.element)
        self.html = self._group(first(slide.element, "p:cSld/p:spTree"), lambda box: box)

    def _group(self, group: Xml, on_slide: Callable[[Box], Box]) -> str:
        texts: list[Placed] = []
        for shape in select(group, _SHAPES):
            if _kind(shape) in _MARGINS or is_on(first(shape, "*/p:cNvPr/@hidden")):
                continue
            models = self._models(shape)
            frame = next((it for each in (shape, *models) for it in select(each, _FRAME)), None)
            box = self._page if frame is None else on_slide(_box(frame, "a:off", "a:ext"))
            if local_name(shape) == "grpSp":
                html = self._group(shape, _from_group(frame, box) or on_slide)
            else:
                html = self._shape(shape, models, box) if self._is_seen(box, frame) else ""
            if html:
                texts.append((box, html))
        return "".join(html for _, html in in_reading_order(texts))

    def _is_seen(self, box: Box, frame: Xml) -> bool:
        if 45 < number_at(frame, "@rot") / 60_000 % 180 < 135:
            shift = (box.width - box.height) / 2
            box = Box(box.left + shift, box.top - shift, box.height, box.width)
        spans = ((box.span(across), self._page.span(across)) for across in (True, False))
        return all(start < limit and end >= 0 for (start, end), (_, limit) in spans)

    def _models(self, shape: Xml) -> list[Xml]:
        """The placeholders of the layout and of the master that give this one its looks."""
        if not (kind := _kind(shape)):
            return []
        on_layout = [
            it for it in select(self._layout, _PLACEHOLDERS) if _index(it) == _index(shape)
        ]
        kind = "title" if kind in _TITLES else "body"
        return on_layout[:1] + [
            it for it in select(self._master, _PLACEHOLDERS) if _kind(it) == kind
        ]

    def _shape(self, shape: Xml, models: list[Xml], box: Box) -> str:
        if (table := first(shape, "a:graphic/a:graphicData/a:tbl")) is not None:
            return table_html(table)
        if graphic := read_graphic(shape, self._related):
            self.unread += graphic.unread
            rows = ((f"<td>{escape(it)}</td>" for it in row) for row in graphic.rows)
            return as_html(graphic.lines) + rows_html(rows)
        is_embedded = local_name(shape) == "graphicFrame"
        lines = self._lines(shape, models)
        if is_embedded or (not lines and select(shape, ".//a:blip")):
            self.has_picture = True
            self.unread += is_embedded or box.width * box.height >= LARGE_PICTURE
        self.is_title_slide |= _kind(shape) in ("ctrTitle", "subTitle")
        if lines and _kind(shape) in _TITLES and not self.title:
            self.title = " ".join(" ".join(lines).split())
            return ""
        return as_html(lines)

    def _lines(self, shape: Xml, models: list[Xml]) -> list[str]:
        styles = [style for model in models for style in select(model, "p:txBody/a:lstStyle")]
        if kind := _kind(shape):
            name = "titleStyle" if kind in _TITLES else "bodyStyle"
            styles += select(self._master, f"p:txStyles/p:{name}")
        return paragraphs(first(shape, "p:txBody"), styles)

    def _related(self, id_: str) -> Xml:
        return parsed(self._part.related_part(id_).blob) if id_ in self._part.rels else None


def _kind(shape: Xml) -> str:
    """The kind of placeholder that the shape is, if it is one."""
    placeholder = first(shape, "*/p:nvPr/p:ph")
    return "" if placeholder is None else str(placeholder.get("type", "body"))


def _index(shape: Xml) -> int:
    return number_at(shape, "*/p:nvPr/p:ph/@idx")


def _box(frame: Xml, corner: str, size: str) -> Box:
    paths = (f"{corner}/@x", f"{corner}/@y", f"{size}/@cx", f"{size}/@cy")
    return Box(*(number_at(frame, path) for path in paths))


def _from_group(frame: Xml, outer: Box) -> Callable[[Box], Box] | None:
    """How to place on the slide a box that is given in the group's own measures."""
    inner = _box(frame, "a:chOff", "a:chExt")
    if not inner.width or not inner.height:
        return None
    across, down = outer.width / inner.width, outer.height / inner.height
    return lambda box: Box(
        outer.left + (box.left - inner.left) * across,
        outer.top + (box.top - inner.top) * down,
        box.width * across,
        box.height * down,
    )
