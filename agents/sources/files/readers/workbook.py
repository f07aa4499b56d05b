"""Excel workbooks, read in one pass over each sheet's XML.

The fast libraries give values without their formats, so 12.5% would arrive as 0.125.
"""

import posixpath
import re
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from agents.editorial.model.evidence import Omission
from agents.sources.files.labels import is_placeholder
from agents.sources.files.readers import LARGEST_FILE, Reading, UnreadableError
from agents.sources.files.readers.office import office_archive
from agents.sources.files.sheets.lines import read_rows
from agents.sources.files.sheets.styles import is_on, plain, styles_in
from agents.sources.files.sheets.worksheet import Shared, Worksheet

LARGEST_UNPACKED = 250_000_000
TIGHTEST_PACKING = 40
"""Sheets pack to between a fifth and a twentieth of their size, and a zip bomb to far less."""

_DEFAULT_NAME = re.compile(
    r"(?i)(sheet|worksheet|tabelle|feuil(?:le)?|hoja|foglio|blad|planilha|ark(?:usz)?|лист"
    r"|シート|工作表) ?\d*(?: \(\d+\))?"
)


class _Part(NamedTuple):
    kind: str
    path: str


def read_workbook(content: bytes) -> Reading:
    largest = min(LARGEST_UNPACKED, LARGEST_FILE + TIGHTEST_PACKING * len(content))
    archive = office_archive(content, largest)
    package = dict(_parts(archive, "").values())
    book = fromstring(archive.read(package["officeDocument"]))
    if not book.tag.endswith("}workbook"):
        raise UnreadableError("damaged")
    parts = _parts(archive, package["officeDocument"])
    shared = _shared(archive, book, dict(parts.values()))
    texts: list[str] = []
    title, objects = _title(archive, package), 0
    omitted: dict[str, list[str]] = defaultdict(list)
    for entry in book.iterfind("{*}sheets/{*}sheet"):
        name = plain(entry.attrib["name"])
        if entry.get("state", "visible") != "visible":
            omitted["hidden_sheets"].append(name)
            continue
        path = parts[next(id_ for key, id_ in entry.items() if key.endswith("}id"))].path
        sheet = Worksheet(archive.open(path), shared)
        if (reading := read_rows(sheet.rows())).text:
            title = title or ("" if texts else reading.title)
            texts.append(_heading(name, is_first=not texts) + reading.text)
        for cause in sorted(sheet.omitted):
            omitted[cause].append(name)
        drawings = (it.path for it in _parts(archive, path).values() if it.kind == "drawing")
        objects += sum(len(fromstring(archive.read(drawing))) for drawing in drawings)
    if objects:
        omitted["objects"].append(str(objects))
    omissions = (Omission(cause=cause, which=", ".join(it)) for cause, it in omitted.items())
    return Reading("\n\n".join(texts), title, omissions=tuple(omissions))


def _heading(name: str, *, is_first: bool) -> str:
    """A default name loses its number, and is there only to end the sheet before it."""
    if default := _DEFAULT_NAME.fullmatch(name):
        return "" if is_first else f"## {default[1]}\n\n"
    return f"## {name}\n\n"


def _parts(archive: ZipFile, path: str) -> dict[str, _Part]:
    """The parts that a part of the archive refers to, by their ids."""
    folder, name = posixpath.split(path)
    try:
        links = fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    except KeyError:
        return {}
    parts = {}
    for link in links:
        target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
        if target in archive.NameToInfo:
            parts[link.attrib["Id"]] = _Part(posixpath.basename(link.attrib["Type"]), target)
    return parts


def _title(archive: ZipFile, package: dict[str, str]) -> str:
    path = package.get("core-properties")
    title = fromstring(archive.read(path)).findtext("{*}title", "") if path else ""
    return "" if is_placeholder(title) else title


def _shared(archive: ZipFile, book: Element, paths: dict[str, str]) -> Shared:
    def has(setting: str, flag: str) -> bool:
        return any(is_on(it.get(flag)) for it in book.iterfind(f"{{*}}{setting}"))

    epoch = datetime(1904, 1, 1) if has("workbookPr", "date1904") else datetime(1899, 12, 30)
    styles = (
        styles_in(fromstring(archive.read(paths["styles"])), epoch) if "styles" in paths else {}
    )
    strings: list[str | Element] = []
    if "sharedStrings" in paths:
        for _, string in iterparse(archive.open(paths["sharedStrings"])):
            if not string.tag.endswith("}si"):
                continue
            namespace = string.tag.removesuffix("si")
            if string.find(f"{namespace}r") is None:
                strings.append(plain(string.findtext(f"{namespace}t", "")))
                string.clear()
            else:
                strings.append(string)
    return Shared(strings, styles, is_uncalculated=has("calcPr", "fullCalcOnLoad"))
