"""The images, shapes and rules of a page."""

from collections.abc import Iterator
from ctypes import addressof, c_float, c_void_p, cast

from agents.sources.files.readers.pdf.page.pdfium import (
    Handle,
    Matrix,
    fill_colours,
    for_each,
    quick,
    raw,
)
from agents.sources.files.readers.pdf.shapes import Box, Drawing

THICKEST_RULE = 3.1
WHITE = 247
"""A colour with this much of red, green and blue cannot be told from the paper."""


def drawing_of(page: Handle, turn: int) -> Drawing:
    """Shapes in white are left out."""
    drawing = Drawing([], [], [], [])
    objects = for_each("FPDFPage_GetObject", page.raw, range(raw.FPDFPage_CountObjects(page)))
    for kind, handle, upright in _shapes(objects, None):
        box = upright.turned(turn)
        width, height = box.right - box.left, box.top - box.bottom
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawing.images.append(box)
        elif height < THICKEST_RULE and width > height:
            drawing.across.append(box)
        elif width < THICKEST_RULE:
            drawing.down.append(box)
        elif min(next(fill_colours([handle]))[:3]) < WHITE:
            drawing.paths.append(box)
    return drawing


def _shapes(objects: list[int], matrix: Handle) -> Iterator[tuple[int, int, Box]]:
    """Each object that is not text, with its kind and its place on the page."""
    edges = (c_float * 4)()
    targets = range(addressof(edges), addressof(edges) + 16, 4)
    bounds = quick("FPDFPageObj_GetBounds", *[c_void_p] * 4)
    for handle, kind in zip(objects, map(quick("FPDFPageObj_GetType"), objects), strict=True):
        if kind == raw.FPDF_PAGEOBJ_FORM:
            form, own = cast(handle, raw.FPDF_PAGEOBJECT), raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(form, own)
            places = range(raw.FPDFFormObj_CountObjects(form))
            inner = for_each("FPDFFormObj_GetObject", form, places)
            yield from _shapes(inner, Matrix.from_raw(own).multiply(matrix or Matrix()))
        elif kind != raw.FPDF_PAGEOBJ_TEXT and bounds(handle, *targets):
            yield kind, handle, Box(*(matrix.on_rect(*edges) if matrix else edges[:]))
