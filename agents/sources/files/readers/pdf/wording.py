"""Joins the lines of a paragraph or a cell as they were written, before they were wrapped."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from agents.sources.files.layout.marks import with_fractions
from agents.sources.files.readers.pdf.shapes import JAPANESE, JAPANESE_LETTER

LIST_MARK = re.compile(
    r"[•◦▪■□●○‣⁃∙·・※*–—☐☒\ufffdo-]|\(?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{1,5})[.)]|\[\d+\]|(?:\d+\.){2,}"
)
RUNS_ON = re.compile(f"[a-z{JAPANESE}]")
"""How a line may start that carries on a sentence."""
SENTENCE_END = re.compile(r"[.!?:。！？][\"”’)」』]*[⁰¹²³⁴-⁹]*$")

_LIGATURE = re.compile("[ﬀ-ﬆ\u2e80-\u2fd5]")
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303"}
_LOOSE_ACCENT = re.compile("([´¨ˆ˜])([aeiounAEIOU])")
_STEM = re.compile(r"(?<![^\W\d])[^\W\d]+(?=[-‐]$)")
_REST = re.compile(r"[^\W\d]+")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_KEEPS_ITS_HYPHEN = re.compile(
    "self|non|well|half|cross|long|short|high|low|full|one|two|three|four|five|six|ten|first|"
    "third|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_SECOND_HALF = re.compile("based|known|owned|related|term|free|year|scale|level|friendly|class")


def spelled_out(text: str) -> str:
    """The text with ﬁ as fi, ¨o as ö, and kanji in place of the radicals that look like them."""
    if text.isascii():
        return text
    text = _LOOSE_ACCENT.sub(lambda it: unicodedata.normalize("NFC", it[2] + _ACCENTS[it[1]]), text)
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


class Wording:
    """Knows the words of a file, and so which hyphens at the margin are the typesetter's."""

    def __init__(self, lines: Iterable[str]) -> None:
        tokens, broken = set[str](), False
        for line in lines:
            words = line.lower().split()
            # The halves of a broken word are not words.
            tokens.update(words[broken : len(words) - line.endswith("-")])
            broken = line.endswith("-")
        self._words = set(_WORD.findall(spelled_out(" ".join(tokens))))

    def joined(self, lines: list[str]) -> str:
        return lines[0] if len(lines) == 1 and lines[0].isascii() else "".join(self.pieces(lines))

    def pieces(self, lines: list[str]) -> Iterator[str]:
        """Each line, ending as it must for the next to follow it directly."""
        lines = [it if it.isascii() else with_fractions(spelled_out(it)) for it in lines]
        for line, following in zip(lines, [*lines[1:], ""], strict=False):
            yield (self._ended(line, following) if following else line).replace("\xad", "")

    def _ended(self, line: str, following: str) -> str:
        if line[-1] in "-‐" and line[-2:-1].strip():
            stem, rest = _STEM.search(line[-40:]), _REST.match(following)
            if not (stem and rest):
                return line
            if rest[0] in ("and", "or") and (stem[0] + rest[0]).lower() not in self._words:
                return line + " "
            return line[:-1] if self._is_one_word(stem[0], rest[0]) else line
        if line[-1] in "\xad–—/" and line[-2:-1].strip():
            return line
        return line if JAPANESE_LETTER.search(line[-1] + following[0]) else line + " "

    def _is_one_word(self, stem: str, rest: str) -> bool:
        if f"{stem}-{rest}".lower() in self._words:
            return False
        if (stem + rest).lower() in self._words:
            return True
        cased_alike = rest.islower() or (stem + rest).isupper()
        if not cased_alike or len(stem) < 2 or _KEEPS_ITS_HYPHEN.fullmatch(stem.lower()):
            return False
        if _SECOND_HALF.fullmatch(rest):
            return False
        return min(len(stem), len(rest)) < 4 or not {stem.lower(), rest} <= self._words
