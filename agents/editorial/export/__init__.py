"""Writes an edition as a file. The same edition always gives the same bytes."""

import re
from pathlib import PurePosixPath
from typing import Literal

from agents.editorial.export.own import OwnMarkdown
from agents.editorial.export.page import as_html
from agents.editorial.export.prepared import PreparedEdition, plain_title
from agents.editorial.export.site import as_markdown
from agents.editorial.model.edition import Edition

Kind = Literal["md", "html", "docx"]


def export(edition: Edition, kind: Kind) -> bytes:
    if kind == "docx":
        from agents.editorial.export.word import as_word  # python-docx is slow to import.

        return as_word(PreparedEdition(edition))
    if kind == "md" and edition.origin:
        return OwnMarkdown(PreparedEdition(edition)).file().encode()
    return {"md": as_markdown, "html": as_html}[kind](PreparedEdition(edition)).encode()


def file_name(edition: Edition, kind: Kind) -> str:
    words = re.findall(r"\w+", plain_title(edition.text).lower())
    name = "-".join(words)[:60].strip("-") or "article"
    if edition.companion:
        # No title gives two hyphens in a row, so an upload's name tells its piece.
        name += f"--{edition.companion}"
    ending = PurePosixPath(edition.origin.name).suffix if edition.origin and kind == "md" else ""
    if ending.lower() in ("", ".docx"):
        ending = f".{kind}"
    return f"{name}-v{edition.number}{ending}"
