"""Turns the plain HTML of a Word file or a web page into a draft, in Markdown."""

import re
from typing import TYPE_CHECKING, Any

from agents.editorial.document.display.escaping import escaped
from agents.sources.files.layout.marks import lowered, raised, with_fractions
from agents.sources.files.layout.tables import Cell, unmerged

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_NOTE = re.compile(r"^#?(?:foot|(e)nd)note-(\d+)$")
_BLOCKS = ("p", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6")


def html_as_markdown(html: str, **options: Any) -> str:
    """Plain HTML, such as mammoth writes, as Markdown. The options are markdownify's."""
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(html, "lxml")
    converter = MarkdownConverter(
        heading_style="atx",
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
        **options,
    )
    for link in page.find_all("a", href=True):
        # A link that was saved as a field gives its fragment as a switch.
        link["href"] = str(link["href"]).replace('" \\l "', "#").replace("\\", "%5C")
    _mark_citations(page)
    for back in page.find_all("a", href=re.compile(r"^#(foot|end)note-ref-")):
        back.decompose()
    for mark in page.find_all("a", href=_NOTE):
        # The converter would escape the brackets.
        mark.replace_with("\0" + _NOTE.sub(r"\1\2", str(mark["href"])) + "\0")
    _write_marks(page)
    _start_lists(page)
    _square_tables(page)
    _escape(page)
    notes = [
        "[^{}]: ".format(_NOTE.sub(r"\1\2", str(note["id"])))
        + " ".join(converter.convert(note.extract().decode_contents()).split())
        for note in page.find_all("li", id=_NOTE)
    ]
    text = "\n\n".join([converter.convert_soup(page).strip(), *notes])
    return re.sub(r"\x00([\w-]+)\x00", r"[^\1]", with_fractions(text))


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


def _write_marks(page: "BeautifulSoup") -> None:
    """Writes raised and lowered text in letters, since Markdown has no way to move it."""
    for mark in page.find_all(["sup", "sub"]):
        for text in mark.find_all(string=True):
            if "\0" in text:
                continue
            written = lowered(text) if mark.name == "sub" else raised(text)
            if written.startswith("[^"):  # In a draft, that would be a footnote.
                is_power = len(text) <= 3 or text[0].isdigit()
                written = f"^{text}" if is_power and " " not in text else str(text)
            text.replace_with(written)


def _start_lists(page: "BeautifulSoup") -> None:
    """Starts each list at the number that Word shows, which a bookmark gives."""
    for bookmark in page.find_all("a", id=re.compile(r"^item-")):
        item = bookmark.parent
        if item and item.parent and not item.previous_sibling:
            item.parent["start"] = str(bookmark["id"]).removeprefix("item-")
        bookmark.extract()


def _square_tables(page: "BeautifulSoup") -> None:
    """Gives each row a cell in every column. A merged cell's text stays in its first place."""
    for table in page.find_all("table"):
        if table.name != "table":  # It was inside another, which Markdown cannot show.
            continue
        inner = table.find_all("table")
        parts = [*inner, *(it for each in inner for it in each.find_all(["tr", "td"]))]
        for part in reversed(parts):
            if part.next_sibling and part.name in ("tr", "td"):
                part.append("¦" if part.name == "td" else ";")
            part.name, part.attrs = "span", {}
        rows = table.find_all("tr")
        cells = {str(id(cell)): cell for cell in table.find_all("td")}
        grid = list(unmerged([list(map(_spanning, row.find_all("td"))) for row in rows]))
        width = max(map(len, grid), default=0)
        for row, keys in zip(rows, grid, strict=True):
            row.clear()
            for key in [*keys, *[""] * (width - len(keys))]:
                row.append(cells.pop(key) if key in cells else page.new_tag("td"))


def _spanning(cell: "Tag") -> Cell:
    """The cell's spans, which are taken off it, with its identity for its text."""
    columns, rows = (int(str(cell.attrs.pop(name, 1))) for name in ("colspan", "rowspan"))
    return Cell(str(id(cell)), columns, rows)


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
