"""Turns bytes into text."""

from agents.sources.files.readers import UnreadableError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "euc_jp")


def decoded(content: bytes) -> str:
    """The text, with `\\n` for every kind of line end. Raises `UnreadableError`."""
    import chardet

    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) or 1)
    if not found["encoding"] or "\0" in (text := content.decode(found["encoding"], "replace")):
        raise UnreadableError("not_text")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
