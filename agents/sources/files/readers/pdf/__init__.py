"""The text of a PDF, as a reader sees it.

A PDF holds only letters and their places. `pages` gathers them into spans and lines, `margins`
drops what repeats, and `paragraphs` puts the rest in order, with `columns` and `tables`.
"""

from agents.sources.files.readers import Reading


def read_pdf(content: bytes) -> Reading:
    from agents.sources.files.readers.pdf.document import read_document

    return read_document(content)
