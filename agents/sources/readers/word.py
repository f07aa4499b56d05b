"""Word files."""

import io
import re
import zipfile

from agents.sources.prose import prose
from agents.sources.readers import LARGEST_FILE, Reading, UnreadableError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NOTE = re.compile(r"^#?(?:foot|(e)nd)note-(\d+)$")


def read_word(content: bytes) -> Reading:
    return Reading(prose(_markdown(content, note_mark="[{}]", note_start="[{}] ")))


def as_markdown(content: bytes) -> str:
    """With its links, and its footnotes and endnotes as Markdown footnotes."""
    return _markdown(content, note_mark="[^{}]", note_start="[^{}]: ")


def _markdown(content: bytes, *, note_mark: str, note_start: str) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(_html(content), "lxml")
    converter = MarkdownConverter(
        heading_style="atx", bullets="-", escape_misc=True, table_infer_header=True
    )
    for back in page.find_all("a", href=re.compile(r"^#(foot|end)note-ref-")):
        back.decompose()
    for mark in page.find_all("a", href=_NOTE):
        # The converter would escape the brackets.
        mark.replace_with("\0" + _NOTE.sub(r"\1\2", str(mark["href"])) + "\0")
    notes = [
        note_start.format(_NOTE.sub(r"\1\2", str(note["id"])))
        + " ".join(converter.convert(note.extract().decode_contents()).split())
        for note in page.find_all("li", id=_NOTE)
    ]
    text = "\n\n".join([converter.convert_soup(page).strip(), *notes])
    return re.sub(r"\x00(\w+)\x00", lambda found: note_mark.format(found[1]), text)


def _html(content: bytes) -> str:
    import mammoth  # type: ignore[import-untyped]

    if content.startswith(_OLD_OFFICE):
        # Word wraps a file that has a password in the container of its old format.
        locked = "EncryptedPackage".encode("utf-16-le") in content
        raise UnreadableError("encrypted" if locked else "unsupported")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
            raise UnreadableError("too_large")
    converted = mammoth.convert_to_html(
        io.BytesIO(content),
        style_map="p[style-name='Title'] => h1:fresh",
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    return str(converted.value)
