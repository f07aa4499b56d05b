"""Puts the text of a whole file together."""

from collections.abc import Iterator

from agents.editorial.model.evidence import Omission
from agents.sources.files.layout.tables import table_text
from agents.sources.files.readers import Reading, UnreadableError
from agents.sources.files.readers.omissions import listed, omissions
from agents.sources.files.readers.pdf.page.pdfium import opened, raw, string
from agents.sources.files.readers.pdf.page.sheet import (
    has_only_a_stamp,
    inner_lines,
    is_scanned,
    sheet_of,
)
from agents.sources.files.readers.pdf.shapes import Sheet, usual_size
from agents.sources.files.readers.pdf.structure.margins import drop_margins
from agents.sources.files.readers.pdf.structure.paragraphs import Block, blocks_of
from agents.sources.files.readers.pdf.structure.titles import dateline, headline, is_heading
from agents.sources.files.readers.pdf.wording import Wording


def read_document(content: bytes) -> Reading:
    with opened(content) as document:
        sheets = [sheet_of(document, number) for number in range(len(document))]
        title = string(raw.FPDF_GetMetaText, document, b"Title")
    body = usual_size(line for sheet in sheets for line in inner_lines(sheet) or sheet.lines)
    drop_margins(sheets, body)
    unread = _omissions(sheets)
    blocks = blocks_of(sheets, body)
    wording = Wording(line.text for sheet in sheets for line in sheet.lines)
    top = headline(blocks, body)
    parts, starts, length = list[str](), list[int](), 0
    for block in blocks:
        opening = "# " if block is top else "## " if is_heading(block, body) else ""
        for page, piece in zip(block.pages, _pieces(block, opening, wording), strict=True):
            starts += [length] * (page + 1 - len(starts))
            parts.append(piece)
            length += len(piece)
        parts.append("\n\n")
        length += 2
    text = "".join(parts[:-1])
    starts += [len(text)] * (len(sheets) - len(starts))
    return Reading(text, title, dateline(blocks), unread, tuple(starts))


def _pieces(block: Block, opening: str, wording: Wording) -> Iterator[str]:
    if block.table:
        yield table_text([[wording.joined(it) for it in row] for row in block.table.rows])
    for piece in wording.pieces(block.lines):
        yield opening + piece
        opening = ""


def _omissions(sheets: list[Sheet]) -> tuple[Omission, ...]:
    """The pages that could not be read. Raises `UnreadableError` if no others hold text."""
    garbled = [n for n, sheet in enumerate(sheets, 1) if sheet.garbled]
    scanned = [n for n, sheet in enumerate(sheets, 1) if not sheet.garbled and is_scanned(sheet)]
    unread = {*garbled, *scanned}
    if all(has_only_a_stamp(it) if n in unread else not it.lines for n, it in enumerate(sheets, 1)):
        pictured = scanned or any(sheet.drawing.images for sheet in sheets)
        raise UnreadableError("garbled" if garbled else "scan" if pictured else "empty")
    return omissions(scanned_pages=listed(scanned), garbled_pages=listed(garbled))
