"""A workbook's styles and strings, as far as they change what a cell says."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from agents.sources.files.layout.marks import lowered, raised
from agents.sources.files.readers.ooxml.elements import is_on
from agents.sources.files.readers.ooxml.number_formats import Show, general, number_format
from agents.sources.files.readers.table.kinds import one_line

# The formats that a file names by number alone. Their currency signs depend on the computer.
_BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 16: "d-mmm", 17: "mmm-yy", 22: "yyyy-mm-dd h:mm", 45: "mm:ss",
    46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 56: "m-d",
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00"),
    **dict.fromkeys((14, 15, *range(27, 32), 36, 50, 51, 54, 57, 58), "yyyy-mm-dd"),
    **dict.fromkeys((34, 52, 55), "yyyy-mm"),
    **dict.fromkeys((35, 53), "m-d"),
    **dict.fromkeys((18, 20, 32), "h:mm"),
    **dict.fromkeys((19, 21, 33), "h:mm:ss"),
}  # fmt: skip
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_SHOWS_NOTHING = re.compile(r'(?:"")?(?:;(?:"")?){3}')


class Font(NamedTuple):
    struck: bool = False
    position: str = ""

    def placed(self, text: str) -> str:
        if self.position == "superscript":
            return raised(text)
        return lowered(text) if self.position == "subscript" else text


PLAIN_FONT = Font()


class Style(NamedTuple):
    show: Show = general
    font: Font = PLAIN_FONT
    hides_text: bool = False


def styles_in(stylesheet: Element, from_1904: bool) -> dict[str, Style]:
    """Each style, under the number by which cells name it."""
    codes = _BUILT_IN | {
        int(it.attrib["numFmtId"]): it.get("formatCode", "")
        for it in stylesheet.iterfind("{*}numFmts/{*}numFmt")
    }
    shows = {number: number_format(code, from_1904) for number, code in codes.items()}
    fonts = dict(enumerate(map(_font, stylesheet.iterfind("{*}fonts//{*}font"))))
    styles = {}
    for number, style in enumerate(stylesheet.iterfind("{*}cellXfs//{*}xf")):
        format_id, font_id = int(style.get("numFmtId", 0)), int(style.get("fontId", 0))
        hides_text = bool(_SHOWS_NOTHING.fullmatch(codes.get(format_id, "")))
        styles[str(number)] = Style(
            shows.get(format_id, general), fonts.get(font_id, PLAIN_FONT), hides_text
        )
    return styles


def plain(text: str) -> str:
    """A string's text, without Excel's escapes."""
    return one_line(_unescaped(text))


def rich_text(string: Element, cell_font: Font) -> tuple[str, bool]:
    """What a string of several runs shows, and whether any of it is struck out."""
    runs = [(string.findtext("{*}t", ""), cell_font)]
    for run in string.iterfind("{*}r"):
        own = run.find("{*}rPr")
        runs.append((run.findtext("{*}t", ""), cell_font if own is None else _font(own)))
    text, is_cut = "", False
    for written, font in runs:
        if font.struck and written.strip():
            # A line break keeps the figures on either side apart.
            text, is_cut = text + "\n", True
        elif written:
            text += font.placed(_unescaped(written))
    return one_line(text), is_cut


def _font(properties: Element) -> Font:
    strike, position = properties.find("{*}strike"), properties.find("{*}vertAlign")
    font = Font(
        strike is not None and is_on(strike.get("val", "1")),
        "" if position is None else position.get("val", "").removeprefix("baseline"),
    )
    return font if any(font) else PLAIN_FONT


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda it: chr(int(it[1], 16) or 32), text) if "_x" in text else text
