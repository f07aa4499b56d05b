"""One version of the article, with all that it needs to be exported."""

import hashlib
from datetime import datetime
from typing import Literal

from agents.editorial.model.details import Details, Image
from agents.editorial.model.evidence import Passage
from agents.editorial.model.origin import Origin
from agents.editorial.model.value import Value

CitationStyle = Literal["footnotes", "links", "none"]


class Edition(Value):
    number: int
    text: str
    """Markdown with citation markers, exactly as stored."""
    passages: dict[str, Passage]
    links: tuple[str, ...] = ()
    """The addresses in the text that we have read, and that may therefore stay links."""
    uploaded: tuple[str, ...] = ()
    """The addresses of the images and links that people put in by an upload."""
    language: str
    """The language of Copydesk's own messages. The text may be in any."""
    companion: str = ""
    """The piece's name, unless it is the main one."""
    text_language: str = ""
    """A code such as `pt-br`, where the text was asked for in a language."""
    from_memory: bool = False
    origin: Origin | None = None
    """Set if the text is the team's own. Every link, image and tag in it is then theirs."""
    details: Details = Details()
    images: tuple[Image, ...] = ()
    """The attached images that the text shows."""
    citations: CitationStyle = "footnotes"
    for_the_public: bool = False
    """The export is for the public, so it must name no private file or intranet address."""
    approved_by: str | None = None
    approved_at: datetime | None = None

    @property
    def digest(self) -> str:
        return digest(self.text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
