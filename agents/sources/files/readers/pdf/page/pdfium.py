"""Opens a file in PDFium, and makes the calls that are repeated for every character."""

import ctypes
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from ctypes import c_int, c_void_p
from functools import cache
from itertools import count, repeat
from typing import Any

import pypdfium2

from agents.sources.files.readers import LARGEST_FILE, UnreadableError

Handle = Any
"""One of PDFium's objects, which have no type annotations."""

raw, Matrix = pypdfium2.raw, pypdfium2.PdfMatrix

_STREAM = re.compile(rb">>\s*stream\r?\n")
_NEVER_UNPACKED = re.compile(rb"/Subtype\s*/Image|/Type\s*/EmbeddedFile")


@contextmanager
def opened(content: bytes) -> Iterator[Handle]:
    """The document. Raises `UnreadableError`."""
    _refuse_a_bomb(content)
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError("encrypted" if locked else "damaged") from None
    with closing(document):
        # The one page of such a form only asks for another viewer.
        if document.get_formtype() == raw.FORMTYPE_XFA_FULL and len(document) == 1:
            raise UnreadableError("empty")
        document.init_forms()
        yield document


def _refuse_a_bomb(content: bytes) -> None:
    """Refuses a very large stream, since PDFium unpacks it whole and may run out of memory."""
    for found in _STREAM.finditer(content):
        start = found.end()
        if _NEVER_UNPACKED.search(content[max(start - 1000, 0) : start].rpartition(b" obj")[2]):
            continue
        stream = content[start : content.find(b"endstream", start)]
        with suppress(zlib.error):
            while stream := zlib.decompressobj().decompress(stream, LARGEST_FILE + 1):
                if len(stream) > LARGEST_FILE:
                    raise UnreadableError("too_large")


@cache
def quick(name: str, *arguments: Any) -> Callable[..., Any]:
    """A function of PDFium that takes and gives addresses as plain numbers, which is quicker."""
    function = getattr(raw, name)
    result = c_int if function.restype is c_int else c_void_p
    return ctypes.PYFUNCTYPE(result, c_void_p, *arguments)(address(function))


def address(pointer: Handle) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def for_each(name: str, owner: Handle, places: Sequence[int]) -> list[int]:
    """What a function gives for each of the characters of a text page, or objects of a page."""
    return list(map(quick(name, c_int), repeat(address(owner)), places))


def character_edges(text_page: Handle, places: Sequence[int]) -> list[list[float]]:
    """The left, bottom, right and top edges of the room that each character takes."""
    boxes = (ctypes.c_float * (4 * len(places)))()
    fill = quick("FPDFText_GetLooseCharBox", c_int, c_void_p)
    sum(map(fill, repeat(address(text_page.raw)), places, count(ctypes.addressof(boxes), 16)))
    edges = memoryview(boxes).cast("B").cast("f")
    return [list(edges[side::4]) for side in (0, 3, 2, 1)]


def ink_edges(text_page: Handle, places: Sequence[int]) -> list[list[float]]:
    """The left, bottom, right and top edges of what each character paints."""
    boxes = (ctypes.c_double * (4 * len(places)))()
    fill = quick("FPDFText_GetCharBox", c_int, *[c_void_p] * 4)
    targets = (count(ctypes.addressof(boxes) + 8 * side, 32) for side in range(4))
    sum(map(fill, repeat(address(text_page.raw)), places, *targets))
    return [boxes[side::4] for side in (0, 2, 1, 3)]


def string(function: Handle, *arguments: object) -> str:
    """The text that one of PDFium's functions writes into a buffer."""
    buffer = ctypes.create_string_buffer(function(*arguments, None, 0))
    function(*arguments, ctypes.cast(buffer, raw.FPDF_WIDESTRING), len(buffer))
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())


def fill_colours(objects: Iterable[int]) -> Iterator[list[int]]:
    """Red, green, blue and opacity, from 0 to 255. Black where PDFium cannot say."""
    parts, fill = (ctypes.c_uint * 4)(), quick("FPDFPageObj_GetFillColor", *[c_void_p] * 4)
    targets = tuple(range(ctypes.addressof(parts), ctypes.addressof(parts) + 16, 4))
    return (parts[:] if fill(handle, *targets) else [0, 0, 0, 255] for handle in objects)
