"""Characters that do not show as what they are."""

import re

_TAB_BETWEEN_DIGITS = re.compile(r"(?<=\d) *+\t[\t ]*+(?=\d)")


def in_font(text: str, font: str) -> str:
    """The text as a font of symbols draws it. In Symbol, "m" is μ."""
    if not font.startswith(("Symbol", "Wingdings", "Webdings")):
        return text
    from mammoth.docx.dingbats import dingbats

    codes = (code - 0xF000 if 0xF000 <= code <= 0xF0FF else code for code in map(ord, text))
    return "".join(chr(dingbats.get((font, code), code)) for code in codes)


def with_tabs_apart(text: str) -> str:
    """The text with a bar for each tab between figures, since "12 345" could be one number."""
    return _TAB_BETWEEN_DIGITS.sub(" | ", text)
