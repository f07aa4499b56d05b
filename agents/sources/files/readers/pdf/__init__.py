"""The text of a PDF, as a reader sees it.

A PDF holds only letters and their places. `page` gathers them into lines, `structure` finds the
margins, columns, tables and paragraphs among those, and `document` writes the text.
"""

from agents.sources.files.readers import Reading


def read_pdf(content: bytes) -> Reading:
    from agents.sources.files.readers.pdf.document import read_document

    return read_document(content)
