"""Text reduced to its words, so that typography and case make no difference."""

import re
import unicodedata
from collections.abc import Iterable

from agents.editorial.figures.marks import without_marks

UNSPACED = "々ぁ-ゖァ-ヺー一-鿿"
# A Japanese character says about three eighths as much as an English word.
CHARACTER_LENGTH = 0.375

_WORD = re.compile(rf"[^\W_{UNSPACED}]+|[^\W_]")
_INSIDE_A_WORD = re.compile("['’ʼ\u00ad\u200b\u0300-\u036f]")
_UNSPACED = re.compile(f"[{UNSPACED}]")


def words(text: str) -> list[str]:
    """The text's words in lower case, without note marks. Each Japanese character counts as one."""
    plain = _INSIDE_A_WORD.sub("", unicodedata.normalize("NFKD", without_marks(text)))
    return _WORD.findall(unicodedata.normalize("NFC", plain).casefold())


def length(run: Iterable[str]) -> float:
    """The length in English words, or what Japanese characters come to."""
    return sum(CHARACTER_LENGTH if _UNSPACED.match(word) else 1 for word in run)


def is_japanese(text: str) -> bool:
    opening = text[:5000]
    return len(_UNSPACED.findall(opening)) * 10 > len(opening)


def terms(text: str) -> set[str]:
    """What two texts on one subject share: the stems of words, and pairs of characters."""
    found = words(text)
    return {
        word + following if _UNSPACED.match(word) else word[:5]
        for word, following in zip(found, [*found[1:], ""], strict=False)
    }
