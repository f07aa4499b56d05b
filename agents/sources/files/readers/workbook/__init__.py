"""Excel workbooks, read in one pass over each sheet's XML.

The fast libraries give values without their formats, so 12.5% would arrive as 0.125.
"""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, iterparse

from agents.sources.files.readers import LARGEST_FILE, Reading, UnreadableError
from agents.sources.files.readers.omissions import omissions
from agents.sources.files.readers.ooxml.elements import Xml, first, is_on, local_name, select
from agents.sources.files.readers.ooxml.package import Package
from agents.sources.files.readers.table.lines import read_rows
from agents.sources.files.readers.workbook.styles import plain, styles_in
from agents.sources.files.readers.workbook.worksheet import Shared, Worksheet

LARGEST_UNPACKED = 250_000_000
TIGHTEST_PACKING = 40
"""Sheets pack to between a fifth and a twentieth of their size, and a zip bomb to far less."""

_DEFAULT_NAME = re.compile(
    r"(?i)(sheet|worksheet|tabelle|feuil(?:le)?|hoja|foglio|blad|planilha|ark(?:usz)?|лист"
    r"|シート|工作表) ?\d*(?: \(\d+\))?"
)


def read_workbook(content: bytes) -> Reading:
    package = Package(
        content, min(LARGEST_UNPACKED, LARGEST_FILE + TIGHTEST_PACKING * len(content))
    )
    book_path = package.related("")["officeDocument"]
    book, paths = package.xml(book_path), package.related(book_path)
    if local_name(book) != "workbook":
        raise UnreadableError("damaged")
    shared = _shared(package, book, paths)
    texts: list[str] = []
    title, objects = package.title(), 0
    omitted: dict[str, list[str]] = defaultdict(list)
    for entry in book.iterfind("{*}sheets/{*}sheet"):
        name = plain(entry.attrib["name"])
        if entry.get("state", "visible") != "visible":
            omitted["hidden_sheets"].append(name)
            continue
        path = paths[first(entry, "@r:id")]
        sheet = Worksheet(package.open(path), shared)
        if (reading := read_rows(sheet.rows())).text:
            title = title or ("" if texts else reading.title)
            texts.append(_heading(name, is_first=not texts) + reading.text)
        for cause in sorted(sheet.omitted):
            omitted[cause].append(name)
        objects += len(select(package.xml(package.related(path).get("drawing", "")), "*"))
    named = {cause: ", ".join(it) for cause, it in omitted.items()}
    return Reading("\n\n".join(texts), title, omissions=omissions(**named, objects=objects))


def _heading(name: str, *, is_first: bool) -> str:
    """A sheet's heading. A default name loses its number, and only ends the sheet before it."""
    if default := _DEFAULT_NAME.fullmatch(name):
        return "" if is_first else f"## {default[1]}\n\n"
    return f"## {name}\n\n"


def _shared(package: Package, book: Xml, paths: dict[str, str]) -> Shared:
    def has(setting: str, flag: str) -> bool:
        return any(is_on(it.get(flag)) for it in book.iterfind(f"{{*}}{setting}"))

    stylesheet = package.xml(paths.get("styles", ""))
    styles = {} if stylesheet is None else styles_in(stylesheet, has("workbookPr", "date1904"))
    strings: list[str | Element] = []
    if paths.get("sharedStrings") in package.parts:
        for _, string in iterparse(package.open(paths["sharedStrings"])):
            if not string.tag.endswith("}si"):
                continue
            namespace = string.tag.removesuffix("si")
            if string.find(f"{namespace}r") is None:
                strings.append(plain(string.findtext(f"{namespace}t", "")))
                string.clear()
            else:
                strings.append(string)
    return Shared(strings, styles, is_uncalculated=has("calcPr", "fullCalcOnLoad"))
