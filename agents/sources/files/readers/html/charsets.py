"""The character set that a server or a page declares, understood as browsers understand it."""

import re

import webencodings  # type: ignore[import-untyped]

from agents.sources.files.decoding import decoded
from agents.sources.files.readers import UnreadableError

DECLARED_WITHIN = 20_000
MOST_UNDECODED = 0.1
"""A stray byte is common. Past this share of the text, the declaration is false."""

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"""<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s*=\s*["']?\s*([\w:.-]+)""",
    re.IGNORECASE,
)


def declared_text(content: bytes, label: str) -> str | None:
    """The text, or None if the label names no character set. A byte order mark overrules it."""
    if not (encoding := webencodings.lookup(label)):
        return None
    text: str = webencodings.decode(content, encoding)[0]
    if text.count("\ufffd") > MOST_UNDECODED * len(text):
        raise UnreadableError("not_text")
    return text


def page_text(content: bytes) -> str:
    found = _DECLARATION.search(_COMMENT.sub(b"", content[:DECLARED_WITHIN]))
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    label = re.sub(r"(?i)^utf-16.*", "utf-8", found[1].decode()) if found else ""
    return declared_text(content, label) or decoded(content)
