"""Turns bytes into text."""

import webencodings

from agents.sources.files.readers import UnreadableError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "euc_jp")


def decoded(content: bytes) -> str:
    """The text, with `\\n` for every kind of line end. Raises `UnreadableError`."""
    import chardet

    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) or 1)
    if not found["encoding"] or "\0" in (text := content.decode(found["encoding"], "replace")):
        raise UnreadableError("not_text")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")


def declared_text(content: bytes, label: str) -> str | None:
    """The text in a declared character set, or None if that is unknown or false.

    The label means what it does in browsers, and a byte order mark overrules it.
    """
    if not (encoding := webencodings.lookup(label)):
        return None
    text: str = webencodings.decode(content, encoding)[0]
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    # A stray byte is common, and so is a replacement character that the page itself holds.
    undecoded = text.count("\ufffd") - content.count("\ufffd".encode())
    return None if 2 * undecoded > beyond_ascii else text
