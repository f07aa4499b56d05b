"""The character set that a server or a page declares, understood as browsers understand it."""

import re

import webencodings  # type: ignore[import-untyped]

from agents.sources.files.decoding import decoded

DECLARED_WITHIN = 20_000

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"""<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s*=\s*["']?\s*([\w:.-]+)""",
    re.IGNORECASE,
)


def declared_text(content: bytes, label: str) -> str | None:
    """The text, or None if the label is unknown or false. A byte order mark overrules it."""
    if not (encoding := webencodings.lookup(label)):
        return None
    text: str = webencodings.decode(content, encoding)[0]
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    # A stray byte is common, and so is a replacement character that the page itself holds.
    undecoded = text.count("\ufffd") - content.count("\ufffd".encode())
    return None if 2 * undecoded > beyond_ascii else text


def page_text(content: bytes) -> str:
    found = _DECLARATION.search(_COMMENT.sub(b"", content[:DECLARED_WITHIN]))
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    label = re.sub(r"(?i)^utf-16.*", "utf-8", found[1].decode()) if found else ""
    return declared_text(content, label) or decoded(content)
