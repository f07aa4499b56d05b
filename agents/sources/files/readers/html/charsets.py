"""A page as text, in the character set that it declares."""

import re

from agents.sources.files.decoding import declared_text, decoded

DECLARED_WITHIN = 20_000

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"""<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s*=\s*["']?\s*([\w:.-]+)""",
    re.IGNORECASE,
)


def page_text(content: bytes) -> str:
    found = _DECLARATION.search(_COMMENT.sub(b"", content[:DECLARED_WITHIN]))
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    label = re.sub(r"(?i)^utf-16.*", "utf-8", found[1].decode()) if found else ""
    return declared_text(content, label) or decoded(content)
