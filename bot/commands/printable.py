"""Keeps the text of a page or a draft from driving the terminal."""

import re

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text without control characters, other than tabs and line breaks."""
    return _CONTROLS.sub("", text)
