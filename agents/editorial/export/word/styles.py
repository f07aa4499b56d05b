"""How a Word export looks. The Word reader knows these styles by their names."""

import re
from typing import Any

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

INDENT = Pt(21)

_KEPT = re.compile(
    r"Normal|DefaultParagraphFont|NoList|Table(Normal|Grid)|List(Paragraph|Continue\d?)"
    r"|(Heading\d|Title|Header|Footer)(Char)?"
)
_GREY = 'w:val="single" w:color="BBBBBB"'
_FONTS = '<w:rFonts w:ascii="{0}" w:hAnsi="{0}" w:eastAsia="{1}"/>'
_CODE = _FONTS.format("Courier New", "MS Gothic") + '<w:sz w:val="19"/>'
_PARAGRAPH_STYLES = {
    "Quote": (
        f'<w:pBdr><w:left {_GREY} w:sz="18" w:space="10"/></w:pBdr><w:ind w:left="420"/>',
        "",
    ),
    "Code Block": (
        '<w:shd w:val="clear" w:fill="F2F2F2"/><w:spacing w:line="240" w:lineRule="auto"/>',
        _CODE,
    ),
    "Rule": (f'<w:pBdr><w:bottom {_GREY} w:sz="6" w:space="1"/></w:pBdr>', ""),
    "Table Text": ('<w:spacing w:before="60" w:after="60"/>', '<w:sz w:val="20"/>'),
    "Source Entry": (
        '<w:spacing w:after="60"/><w:ind w:left="520" w:hanging="520"/>',
        '<w:sz w:val="19"/>',
    ),
}
_RUN_STYLES = {
    "Inline Code": _CODE,
    "Hyperlink": '<w:color w:val="1A56A8"/><w:u w:val="single"/>',
    "Citation": '<w:color w:val="1A56A8"/><w:vertAlign w:val="superscript"/>',
}


def element(xml: str) -> Any:
    end = min(xml.index(mark) for mark in " >" if mark in xml)
    return parse_xml(f"{xml[:end]} {nsdecls('w', 'r')}{xml[end:]}")


def blank_file(language: str) -> WordFile:
    file = docx.Document()
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(27)
    styles = file.styles
    for style in styles.element.xpath("w:style | w:latentStyles"):
        # The template's other styles would take longer to read back than most articles.
        if not _KEPT.fullmatch(style.get(qn("w:styleId"), "")):
            styles.element.remove(style)
    for fonts in styles.element.xpath("//w:rFonts"):
        heading = "major" in fonts.get(qn("w:asciiTheme"), "")
        names = ("Calibri", "Yu Gothic") if heading else ("Cambria", "Yu Mincho")
        fonts.getparent().replace(fonts, element(_FONTS.format(*names)))
    for spoken in styles.element.xpath("//w:lang"):
        spoken.set(qn("w:eastAsia"), "ja-JP" if language == "ja" else "en-US")
    styles["Normal"].paragraph_format.space_after = Pt(8)
    styles["Footer"].font.size = Pt(8)
    for level, size in enumerate((24, 16, 13, 11, 11, 11), 1):
        style = styles[f"Heading {level}"]
        style.font.size, style.font.bold = Pt(size), True
        style.font.color.rgb = RGBColor(0x20, 0x20, 0x20)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(16), Pt(6)
    for name, (layout, letters) in _PARAGRAPH_STYLES.items():
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name == "Quote")
        style.base_style = styles["Normal"]
        style.element.append(element(f"<w:pPr>{layout}</w:pPr>"))
        style.element.append(element(f"<w:rPr>{letters}</w:rPr>"))
    for name, letters in _RUN_STYLES.items():
        style = styles.add_style(name, WD_STYLE_TYPE.CHARACTER, builtin=name == "Hyperlink")
        style.element.append(element(f"<w:rPr>{letters}</w:rPr>"))
    style = styles.add_style("Source Heading", WD_STYLE_TYPE.PARAGRAPH)
    style.base_style, style.next_paragraph_style = styles["Heading 2"], styles["Normal"]
    return file


def new_list(file: WordFile, *, start: int | None) -> int:
    """The id of a numbering that counts on its own. With no `start`, it has bullets."""
    numbering = file.part.numbering_part.element
    id_ = 100 + len(numbering)
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{1 if start is None else start}"/>'
        f'<w:numFmt w:val="{"bullet" if start is None else "decimal"}"/>'
        f'<w:lvlText w:val="{"•–"[level % 2] if start is None else f"%{level + 1}."}"/>'
        f'<w:pPr><w:ind w:left="{INDENT.twips * (level + 1)}" w:hanging="360"/></w:pPr></w:lvl>'
        for level in range(9)
    )
    numbering.insert(0, element(f'<w:abstractNum w:abstractNumId="{id_}">{levels}</w:abstractNum>'))
    numbering.append(element(f'<w:num w:numId="{id_}"><w:abstractNumId w:val="{id_}"/></w:num>'))
    return id_
