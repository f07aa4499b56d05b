"""The selectable text of a PDF."""

import io
import re
import unicodedata

from agents.sources.files.readers import LARGEST_FILE, Reading, UnreadableError

FULL_LINE = 0.7
"""A line with this share of a long line's length was ended by the margin, not by its author."""

_LIGATURE = re.compile("[ﬀ-ﬆ]")
_WRAP_WITHOUT_A_SPACE = re.compile(r"(?<=[、-鿿！-｠])\n(?=[、-鿿！-｠])|(?<=\w-)\n")
_BROKEN_WORD = re.compile(r"\b([^\W\d]+)-\n([a-z]+)")


def read_pdf(content: bytes) -> Reading:
    from pypdf import PdfReader, errors

    lines: list[str] = []
    unpacked = 0
    try:
        document = PdfReader(io.BytesIO(content))
        for page in document.pages:
            if (drawing := page.get_contents()) is not None:
                unpacked += len(drawing.get_data())
            if unpacked > LARGEST_FILE:
                raise UnreadableError("too_large")
            lines += map(str.strip, page.extract_text().splitlines())
    except errors.FileNotDecryptedError:
        raise UnreadableError("encrypted") from None
    except errors.LimitReachedError:
        raise UnreadableError("too_large") from None
    if not any(lines):
        raise UnreadableError("scan" if any(page.images for page in document.pages) else "empty")
    title = document.metadata.title if document.metadata else None
    return Reading(_paragraphs(lines), str(title or ""))


def _paragraphs(lines: list[str]) -> str:
    lengths = sorted(len(line) for line in lines if line)
    full = FULL_LINE * lengths[len(lengths) * 9 // 10]
    text = "".join(line + ("\n" if len(line) >= full else "\n\n") for line in lines)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    # A hyphen at the margin is the typesetter's if the word is also written without one.
    words = set(re.findall(r"\w+", text.lower()))
    text = _BROKEN_WORD.sub(
        lambda found: whole if (whole := found[1] + found[2]).lower() in words else found[0], text
    )
    paragraphs = re.split(r"\n{2,}", text.strip())
    return "\n\n".join(" ".join(_WRAP_WITHOUT_A_SPACE.sub("", part).split()) for part in paragraphs)
