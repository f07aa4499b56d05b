"""Reads one page from PDFium, and judges whether it is a scan."""

import re
from contextlib import closing

from agents.sources.files.readers.pdf.page.characters import characters_of
from agents.sources.files.readers.pdf.page.drawing import drawing_of
from agents.sources.files.readers.pdf.page.fields import filled_in
from agents.sources.files.readers.pdf.page.hidden import unseen
from agents.sources.files.readers.pdf.page.letters import UNKNOWN
from agents.sources.files.readers.pdf.page.lines import lines_of
from agents.sources.files.readers.pdf.page.pdfium import Handle
from agents.sources.files.readers.pdf.page.spans import spans_of
from agents.sources.files.readers.pdf.shapes import Box, Line, Sheet

LONGEST_STAMP = 20
LONGEST_CAPTION = 200
OUTLINED_LETTERS = 100
"""A page with this many shapes and no text has had its letters turned into outlines."""

_NONSENSE = re.compile(f"{UNKNOWN}(?: ?{UNKNOWN}){{11}}")


def sheet_of(document: Handle, number: int) -> Sheet:
    with closing(document[number]) as page:
        characters = characters_of(page.get_textpage())
        box = Box(*page.get_bbox()).turned(characters.turn)
        drawing = drawing_of(page, characters.turn)
        spans, asides = spans_of(characters, box, *unseen(characters, box, drawing))
        text = "".join(span.text for span in spans)
        garbled = 2 * text.count(UNKNOWN) > len(text) or bool(_NONSENSE.search(text))
        if garbled:
            spans = [it for it in spans if 2 * it.text.count(UNKNOWN) <= len(it.text)]
        spans += filled_in(page, characters.turn, spans)
    return Sheet(box, drawing, lines_of(spans, drawing.down), asides, garbled)


def is_scanned(sheet: Sheet) -> bool:
    """Whether the page is a picture, with at most a stamp on it and a caption beside it."""
    images, inner = sheet.drawing.images, inner_lines(sheet)
    covered = sum(image.area for image in images) / (sheet.box.area or 1)
    if not inner:
        drawn = len(sheet.drawing.paths) > OUTLINED_LETTERS
        return drawn or covered > (0.3 if _length(sheet.lines) > LONGEST_STAMP else 0.03)
    if covered < 0.3 or _length(inner) > LONGEST_CAPTION:
        return False
    on_top = [line for line in inner if any(image.holds(line.left, line.y) for image in images)]
    return _length(on_top) < LONGEST_STAMP


def has_only_a_stamp(sheet: Sheet) -> bool:
    return _length(inner_lines(sheet)) < LONGEST_STAMP


def inner_lines(sheet: Sheet) -> list[Line]:
    return [line for line in sheet.lines if 0.08 < sheet.box.height_of(line.y) < 0.94]


def _length(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)
