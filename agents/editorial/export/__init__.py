"""Writes a piece as a file. The same piece always gives the same bytes."""

import re
from typing import Literal

from agents.editorial.export.document import document, title
from agents.editorial.export.page import as_html
from agents.editorial.export.site import as_markdown
from agents.editorial.model.edition import Edition

Kind = Literal["md", "html", "docx"]


def export(piece: Edition, kind: Kind) -> bytes:
    if kind == "docx":
        from agents.editorial.export.word import as_word  # python-docx is slow to import.

        return as_word(document(piece))
    return {"md": as_markdown, "html": as_html}[kind](document(piece)).encode()


def file_name(piece: Edition, kind: Kind) -> str:
    words = re.findall(r"\w+", title(piece.text).lower())
    name = "-".join(words)[:60].strip("-") or "article"
    return f"{name}-v{piece.number}.{kind}"
