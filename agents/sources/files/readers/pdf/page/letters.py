"""Which letter each character of a page is, as far as its font says."""

import ctypes
import re

from agents.sources.files.readers.pdf.page.pdfium import Handle, for_each, raw

UNKNOWN = "\ufffd"
SAMPLE_STEP = 7

_NO_LETTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff]")
_HYPHEN_AT_LINE_END = re.compile("[\x02\ufffe]")
_BULLET = re.compile("[\uf0b7\uf0a7\uf0d8\uf076\uf0fc]")
_BLANK_OR_LEADER = re.compile(r"_{3,}|\.(?: ?\.){4,}")
_TEX_CODES = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ" * 2, strict=True))


def letters_of(text_page: Handle) -> str:
    """One letter for each of PDFium's characters, and `UNKNOWN` where there is none."""
    total = text_page.count_chars()
    buffer = (ctypes.c_ushort * (2 * total + 1))()
    written = raw.FPDFText_GetText(text_page, 0, total, buffer) - 1
    text = bytes(buffer)[: 2 * total].decode("utf-16-le", "replace")
    if not written == len(text) == total:  # The quick call leaves some characters out.
        codes = (raw.FPDFText_GetUnicode(text_page, place) for place in range(total))
        text = "".join(chr(code) if code < 0x110000 else UNKNOWN for code in codes)
    text = _BULLET.sub("•", _HYPHEN_AT_LINE_END.sub("-", text))
    text = _BLANK_OR_LEADER.sub(lambda blank: " " * len(blank[0]), text)
    return _NO_LETTER.sub(UNKNOWN, _without_guesses(text_page, text))


def _without_guesses(text_page: Handle, text: str) -> str:
    """The text less the codes of fonts that name no letters, unless those read as words."""
    unmapped = "FPDFText_HasUnicodeMapError"
    if 1 not in for_each(unmapped, text_page.raw, range(0, len(text), SAMPLE_STEP)):
        return text
    guessed = for_each(unmapped, text_page.raw, range(len(text)))
    pairs = list(zip(text, guessed, strict=True))
    if _reads_as_words("".join(letter for letter, guess in pairs if guess)):
        return "".join(_TEX_CODES.get(it, it) if guess else it for it, guess in pairs)
    return "".join(UNKNOWN if guess else letter for letter, guess in pairs)


def _reads_as_words(text: str) -> bool:
    small = re.findall("[a-z]", text)
    vowels = sum(map(small.count, "aeiou"))
    odd = len(_NO_LETTER.findall(text))
    return len(small) > 0.3 * len(text) > 5 * odd and 0.28 < vowels / len(small) < 0.55
