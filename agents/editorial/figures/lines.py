"""Text made ready to be scanned for figures, with every position kept."""

import re

_NARROWER = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(wide): narrow
    for wide, narrow in zip("\u00a0\u2009\u202f\u3000￥￡−‑İ", "    ¥£--I", strict=True)
}
_WIDE = re.compile(f"[{''.join(map(chr, _NARROWER))}]+")
_WIDE_GAP = re.compile(r"\u3000(?<=\d\u3000)(?=\d)")
_MAY_WRAP = re.compile(r"\n(?<=[a-z,]\n)(?=\w)(?!\d+ *(?:[\n\t]|  |\Z))|\n(?<=\d\n)(?=[a-z])")
_TWO_WORDS = re.compile(r"[^\s|] \S+\Z")
_ITEM = re.compile(r"\d{1,3}[.)] |\d\d?(?:\.\d\d?)+ [A-Z][a-z]")
_LEADS_ON = re.compile(
    r"\b(?:to|of|at|by|from|was|were|is|are|be|than|about|only|just|and|or|\w+ed)\Z"
)


def narrowed(text: str) -> str:
    """The text with full-width characters as ASCII, and with wrapped lines joined."""
    narrow = _WIDE.sub(lambda wide: wide[0].translate(_NARROWER), _WIDE_GAP.sub("\t", text))
    return _MAY_WRAP.sub(lambda found: " " if _wraps(narrow, found.start()) else "\n", narrow)


def _wraps(text: str, at: int) -> bool:
    """Whether a sentence goes on over this line break. A cell or an item of a list does not."""
    reach = max(at - 30, 0)
    ending = _LEADS_ON if _ITEM.match(text, at + 1) else _TWO_WORDS
    return bool(ending.search(text, reach, at))
