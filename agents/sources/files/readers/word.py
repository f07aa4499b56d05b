"""Word files."""

import gc
import io
import re
import zipfile
from typing import TYPE_CHECKING

from agents.editorial.document.escaping import escaped
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import LARGEST_FILE, Reading, UnreadableError

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NOTE = re.compile(r"^#?(?:foot|(e)nd)note-(\d+)$")
_BLOCKS = ("p", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6")
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Code Block'] => pre:fresh
p[style-name='Rule'] => hr:fresh
p[style-name='List Continue'] => ul|ol > li > p:fresh
p[style-name='List Continue 2'] => ul|ol > li > ul|ol > li > p:fresh
p[style-name='List Continue 3'] => ul|ol > li > ul|ol > li > ul|ol > li > p:fresh
p[style-name='Source Heading'] => h2.sources:fresh
p[style-name='Source Entry'] => p.source:fresh
r[style-name='Inline Code'] => code
"""


def read_word(content: bytes) -> Reading:
    return Reading(prose(_markdown(content, note_mark="[{}]", note_start="[{}] ")))


def as_markdown(content: bytes) -> str:
    """A Word file as Markdown, with its links, and its footnotes and endnotes as footnotes."""
    gc.disable()  # It would take a third of the time, walking trees that are all still in use.
    try:
        return _markdown(content, note_mark="[^{}]", note_start="[^{}]: ")
    finally:
        gc.enable()


def _markdown(content: bytes, *, note_mark: str, note_start: str) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(_html(content), "lxml")
    converter = MarkdownConverter(
        heading_style="atx",
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
    )
    for link in page.find_all("a", href=True):
        # A link that was saved as a field gives its fragment as a switch.
        link["href"] = str(link["href"]).replace('" \\l "', "#")
    _mark_citations(page)
    for back in page.find_all("a", href=re.compile(r"^#(foot|end)note-ref-")):
        back.decompose()
    for mark in page.find_all("a", href=_NOTE):
        # The converter would escape the brackets.
        mark.replace_with("\0" + _NOTE.sub(r"\1\2", str(mark["href"])) + "\0")
    _escape(page)
    notes = [
        note_start.format(_NOTE.sub(r"\1\2", str(note["id"])))
        + " ".join(converter.convert(note.extract().decode_contents()).split())
        for note in page.find_all("li", id=_NOTE)
    ]
    text = "\n\n".join([converter.convert_soup(page).strip(), *notes])
    return re.sub(r"\x00([\w-]+)\x00", lambda found: note_mark.format(found[1]), text)


def _mark_citations(page: "BeautifulSoup") -> None:
    """Turns our exports' citations into footnotes such as `[^source-1]`, unlike Word's own."""
    for mark in page.find_all("a", href=re.compile(r"^#(source|note)_")):
        # Words that are typed beside a citation can end up inside its link.
        prefix = "source-" if str(mark["href"]).startswith("#source") else ""
        mark.replace_with(re.sub(r"\[([\w-]+)\]", f"\0{prefix}\\1\0", mark.get_text()))
    for entry in page.find_all("p", class_="source"):
        entry.smooth()
        if start := entry.find(string=re.compile(r"^\[\d+\]")):
            start.replace_with(re.sub(r"^\[(\d+)\]\s*", "\0source-\\1\0: ", str(start)))
    if heading := page.find("h2", class_="sources"):
        heading.decompose()


def _escape(page: "BeautifulSoup") -> None:
    """Escapes the text as Markdown. The converter would put backslashes into C++ and R&D."""
    for line_break in page.select("pre br"):
        line_break.replace_with("\n")
    for text in page.find_all(string=True):
        around = [parent.name for parent in text.parents]
        if "pre" in around or "code" in around:
            continue
        before, in_block = text.previous_sibling, around[0] in _BLOCKS
        written = escaped(
            str(text),
            starts_line=getattr(before, "name", None) == "br" if before else in_block,
            ends_block=in_block and not text.next_sibling,
        )
        if "table" in around:
            written = written.replace("|", r"\|")
        if written != text:
            text.replace_with(written)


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
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    return str(converted.value)
