"""Builds small PDF and Word files."""

import io
import zipfile

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

IMAGE = b"BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def lines(*texts):
    return (
        "BT /F 10 Tf 14 TL 50 750 Td " + "".join(f"({t}) Tj T* " for t in texts) + "ET"
    ).encode()


def pdf(*pages, title=None, password=None):
    writer = PdfWriter()
    font = _named(
        Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica")
    )
    for drawing in pages:
        page, stream = writer.add_blank_page(600, 800), DecodedStreamObject()
        stream.set_data(drawing)
        page[NameObject("/Resources")] = _named(Font=_named(F=font))
        page.replace_contents(stream.flate_encode())
    if title:
        writer.add_metadata({"/Title": title})
    if password is not None:
        writer.encrypt(password, "owner")
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def _named(**values):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in values.items()})


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def link(text, url):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    target = f'<w:r><w:instrText> HYPERLINK "{url}" </w:instrText></w:r>'
    return mark("begin") + target + mark("separate") + run(text) + mark("end")


def word(body, footnote=""):
    note = f'<w:footnote w:id="1"><w:p>{footnote}</w:p></w:footnote>'
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {_WORD}><w:body>{body}</w:body></w:document>"
        )
        archive.writestr("word/footnotes.xml", f"<w:footnotes {_WORD}>{note}</w:footnotes>")
    return saved.getvalue()
