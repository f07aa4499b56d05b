"""A Word file. Paragraphs are written as XML, which is many times faster than run by run."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from html import escape
from itertools import count

import PIL.Image
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Emu, Inches, Twips

from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse
from agents.editorial.export.images import PICTURE_PREFIX
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.printed import anchor, entry, printed
from agents.editorial.export.word.styles import INDENT, blank_file, element, new_list
from agents.editorial.model.details import Image

_UNDATED = datetime(2000, 1, 1)
_TEXT_WIDTH = 8844
_PIXEL, _PICTURE_WIDTH, _PICTURE_HEIGHT = Inches(1 / 96), Twips(_TEXT_WIDTH), Inches(8)
_LETTERS = {"strong": "<w:b/>", "em": "<w:i/>", "s": "<w:strike/>"}
_BREAKS = {"\n": "<w:br/>", "\t": "<w:tab/>"}


def as_word(prepared: PreparedEdition) -> bytes:
    writer = _Writer(prepared.language, prepared.images)
    file, edition = writer.file, prepared.edition
    blocks = [
        *writer.blocks(parse(prepared.body).blocks),
        *writer.blocks(parse(prepared.notice).blocks),
        *writer.sources(prepared),
    ]
    end = file.element.body[-1]
    for block in blocks:
        end.addprevious(element(block))
    file.sections[0].footer.paragraphs[0].text = prepared.standing
    properties = file.core_properties
    properties.title, properties.version = prepared.title[:255], str(edition.number)
    properties.identifier = f"sha256:{edition.digest}"
    details = edition.details
    properties.author, properties.last_modified_by = details.author[:255], ""
    properties.comments, properties.subject = details.description[:255], details.slug
    properties.keywords = ", ".join(details.tags)[:255]
    properties.created = properties.modified = edition.approved_at or _UNDATED
    saved = io.BytesIO()
    file.save(saved)
    return _without_times(saved)


def _without_times(saved: io.BytesIO) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class _Writer:
    def __init__(self, language: str, images: Mapping[str, Image]) -> None:
        self._images, self._pictures = images, count(1)
        self.file = blank_file(language)
        self._bullets = new_list(self.file, start=None)
        self._bookmarks = count(1)
        self._link = cache(self._new_link)

    def blocks(self, nodes: Iterable[Node], depth: int = 0, quoted: bool = False) -> Iterator[str]:
        """The XML of the blocks. `depth` counts the lists around them."""
        indent = f'<w:ind w:left="{INDENT.twips * (depth + quoted)}"/>' if depth else ""
        continued = depth and "ListContinue" + ("", "2", "3")[min(depth, 3) - 1]
        for node in nodes:
            match node.kind:
                case "heading":
                    yield self._paragraph(printed(node), f"Heading{node.tag[1]}")
                case "paragraph":
                    style = "Quote" if quoted else continued or "Normal"
                    yield self._paragraph(printed(node), style, indent)
                case "code":
                    code = Span("text", node.text.removesuffix("\n"))
                    yield self._paragraph([code], "CodeBlock", indent)
                case "blockquote":
                    yield from self.blocks(node.children, depth, True)
                case "bullet_list" | "ordered_list":
                    yield from self._list(node, depth, quoted)
                case "table":
                    yield self._table(node.children)
                    # Keeps the next paragraph off the table, and two tables from becoming one.
                    yield self._paragraph([], "Normal", '<w:spacing w:after="0"/>')
                case "footnote":
                    first, rest = node.opening()
                    name = anchor(node.label)
                    line = [Span("citation", f"[{node.label}]", target=name), Span("text", ": ")]
                    line += printed(first) if first else ()
                    yield self._paragraph(line, "Normal", indent, bookmark=name)
                    yield from self.blocks(rest, depth, quoted)
                case _:
                    yield self._paragraph([], "Rule")

    def sources(self, prepared: PreparedEdition) -> Iterator[str]:
        if prepared.sources:
            yield self._paragraph([Span("text", prepared.sources_heading)], "SourceHeading")
        for number, source in prepared.sources.items():
            line = [Span("text", f"[{number}]\t"), *entry(source)]
            yield self._paragraph(line, "SourceEntry", bookmark=anchor(number))

    def _list(self, node: Node, depth: int, quoted: bool) -> Iterator[str]:
        id_ = self._bullets
        if node.kind == "ordered_list":
            id_ = new_list(self.file, start=int(node.children[0].label))
        layout = (
            f'<w:numPr><w:ilvl w:val="{min(depth, 8)}"/><w:numId w:val="{id_}"/></w:numPr>'
            '<w:contextualSpacing w:val="0"/>'
        )
        for item in node.children:
            first, rest = item.opening()
            yield self._paragraph(printed(first) if first else (), "ListParagraph", layout)
            yield from self.blocks(rest, depth + 1, quoted)

    def _table(self, rows: list[Node]) -> str:
        columns = len(rows[0].children)
        grid = f'<w:gridCol w:w="{_TEXT_WIDTH // columns}"/>' * columns
        written = "".join(
            f"<w:tr><w:trPr><w:cantSplit/>{'' if number else '<w:tblHeader/>'}</w:trPr>"
            f"{''.join(map(self._cell, row.children))}</w:tr>"
            for number, row in enumerate(rows)
        )
        look = '<w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/>'
        return f"<w:tbl><w:tblPr>{look}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{written}</w:tbl>"

    def _cell(self, cell: Node) -> str:
        shade = '<w:tcPr><w:shd w:val="clear" w:fill="E8E8E8"/></w:tcPr>' * (cell.tag == "th")
        aligned = f'<w:jc w:val="{cell.align or "left"}"/>'
        return f"<w:tc>{shade}{self._paragraph(printed(cell), 'TableText', aligned)}</w:tc>"

    def _paragraph(
        self, inside: Iterable[Span], style: str, layout: str = "", bookmark: str = ""
    ) -> str:
        start = f'<w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>'
        if bookmark:
            id_ = f'w:id="{next(self._bookmarks)}"'
            start += f'<w:bookmarkStart {id_} w:name="{escape(bookmark)}"/><w:bookmarkEnd {id_}/>'
        return f"<w:p>{start}{''.join(map(self._run, inside))}</w:p>"

    def _picture(self, span: Span) -> str:
        image = self._images[span.target]
        content = io.BytesIO(image.content)
        picture = PIL.Image.open(content)
        if image.media_type == "image/webp":  # Word has no WebP.
            picture.save(content := io.BytesIO(), "PNG")
        scale = min(_PIXEL, _PICTURE_WIDTH / picture.width, _PICTURE_HEIGHT / picture.height)
        sides = (Emu(max(round(side * scale), 1)) for side in picture.size)
        inline = self.file.part.new_pic_inline(content, *sides)
        name = PICTURE_PREFIX + image.name
        for key, value in ("id", str(next(self._pictures))), ("name", name), ("descr", span.text):
            inline.docPr.set(key, value)
        return f"<w:r><w:drawing>{inline.xml}</w:drawing></w:r>"

    def _run(self, span: Span) -> str:
        if span.kind == "image":
            return self._picture(span)
        style = "InlineCode" if span.kind == "code" else "Hyperlink" if span.target else ""
        style = "Citation" if span.kind == "citation" else style
        look = style and f'<w:rStyle w:val="{style}"/>'
        look += "".join(xml for name, xml in _LETTERS.items() if name in span.styles)
        text = "".join(
            _BREAKS.get(part) or f'<w:t xml:space="preserve">{escape(part)}</w:t>'
            for part in re.split("([\n\t])", span.text)
            if part
        )
        xml = f"<w:r>{look and f'<w:rPr>{look}</w:rPr>'}{text}</w:r>"
        if span.kind == "citation":
            return f'<w:hyperlink w:anchor="{escape(span.target)}">{xml}</w:hyperlink>'
        link = span.target and self._link(span.target)
        return f'<w:hyperlink r:id="{link}">{xml}</w:hyperlink>' if link else xml

    def _new_link(self, url: str) -> str:
        links = self.file.part.rels
        id_ = f"link{len(links)}"
        links.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, url, id_, is_external=True)
        return id_
