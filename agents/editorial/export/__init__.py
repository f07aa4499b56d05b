"""Writes an edition as a file. The same edition always gives the same bytes.

The slug, description, tags and author are `meta` tags in HTML, and in Word the properties Subject,
Comments, Tags and Author. The HTML allows no scripts and loads nothing. Only a page that was read,
or a link in the team's own draft, becomes a link. Sentences in a row from one source are cited
once, at the last. An editor's `[^1]` becomes `[^note-1]`; in their own draft it is ours that are
renamed, to `[^source-1]`.

In Markdown's prose `{` is escaped, and in front matter a `<` that would open a tag is made
full-width.
"""

import re
from pathlib import PurePosixPath
from typing import Literal

from agents.editorial.export.own import OwnMarkdown
from agents.editorial.export.page import as_html
from agents.editorial.export.prepared import PreparedEdition, plain_title
from agents.editorial.export.site.markdown import as_markdown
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
