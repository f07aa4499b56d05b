"""A translation has every block of its original, with the same figures, code and citations."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from agents.editorial.checks.text.excerpts import shortened
from agents.editorial.checks.text.wording import is_japanese
from agents.editorial.document.blocks import blocks, fixed_parts, paired, shape, wording
from agents.editorial.figures.comparing import figures_not_in
from agents.editorial.figures.meanings import Amount, Date
from agents.editorial.figures.scanning import figures_in
from agents.editorial.model.finding import Finding
from agents.messages import say

SHORTEST_SENTENCE = 32
"""The bytes of letters from which an unchanged block counts as untranslated, and not as a name."""
LONG_BLOCK = 200
LEAST_SHARE = 0.4
"""The share of a long block's bytes under which its translation counts as abridged."""

_ENGLISH = re.compile(r"(?i)\b(?:the|and|of|with|that)\b")
_DIGITS = re.compile(r"\d+(?:(?:[.,]|[ '’](?=\d{3}\b))\d+)*")
_BETWEEN_NUMBERS = re.compile(r"\D(?!\d{3}\b)")
"""A separator as in a date, and not one of thousands."""
# One language counts where another says "a", "both" or "second".
_GRAMMAR = re.compile(r"第?[12一二](?:[つ人回度日年本件隻]|番目|[かヶ]月|時間|週間)?目?")
_ALWAYS = re.compile(
    r"(?i)\b24 ?[/x×] ?7(?:/365)?(?!\d)|round.the.clock|all (?:day|year)|year.round"
    r"|(?<!\d)(?:24時間|365日)|年中無休|終日"
)


@dataclass(frozen=True)
class TranslationCheck:
    original: str
    into: str
    """The code of the translation's language."""
    language: str
    """The language in which findings are worded."""

    @cached_property
    def reads_figures(self) -> bool:
        """Whether code knows how both languages write figures. If not, it compares digits."""
        text = wording(self.original)
        is_english = len(_ENGLISH.findall(text)) * 50 >= len(text.split())
        is_known = is_english or (is_japanese(text) and bool(re.search("[ぁ-ん]", text)))
        return is_known and self.into.partition("-")[0] in ("en", "ja")

    def findings(self, translation: str) -> list[Finding]:
        theirs, pairs = blocks(translation), paired(self.original, translation)
        found, line = [], 1
        for number, block in enumerate(blocks(self.original)):
            if number not in pairs:
                found.append(_finding("translation", line, block.markdown, self._say("missing")))
                continue
            its = theirs[pairs[number]]
            line = its.lines.start + 1
            if block.worded:
                faults = self.faults(block.markdown, its.markdown)
                found += (_finding(rule, line, its.markdown, why) for rule, why in faults)
            elif its.markdown.splitlines() != block.markdown.splitlines():
                found.append(_finding("translation", line, its.markdown, self._say("not_kept")))
        added = (it for number, it in enumerate(theirs) if number not in pairs.values())
        why = self._say("added")
        return found + [
            _finding("translation", it.lines.start + 1, it.markdown, why) for it in added
        ]

    def faults(self, original: str, translated: str) -> Iterator[tuple[str, str]]:
        """Each fault in the translation of one block, as a rule and a message."""
        old, new = wording(original), wording(translated)
        size = len(old.encode())
        ours, theirs = fixed_parts(original), fixed_parts(translated)
        if old == new and _letters(old) - _letters("".join(ours.elements())) >= SHORTEST_SENTENCE:
            yield "claim", self._say("untranslated")
        elif size >= LONG_BLOCK and len(new.encode()) < size * LEAST_SHARE:
            yield "claim", self._say("abridged")
        if shape(original) != shape(translated):
            yield "translation", self._say("reshaped")
        differences = {
            ("translation", "part_lost"): [*(ours.keys() - theirs.keys())],
            ("translation", "part_added"): [*(theirs.keys() - ours.keys())],
            ("figure", "figure_lost"): self.missing(old, new),
            ("figure", "figure_added"): self.missing(new, old),
        }
        for (rule, key), parts in differences.items():
            if parts := [it for it in parts if rule != "figure" or not _GRAMMAR.fullmatch(it)]:
                yield rule, self._say(key, what=shortened(" · ".join(sorted(set(parts)))))

    def missing(self, text: str, other: str, *, every_number: bool = True) -> list[str]:
        """The figures in a text that the other does not bear out, as they are written.

        `every_number` includes those by which a text counts its own points, as in "7 ways".
        """
        if _ALWAYS.search(other):  # Each language has its own figures for "always open".
            text = _ALWAYS.sub(" ", text)
        if self.reads_figures:
            return figures_not_in(text, other, every_number=every_number)
        return _missing_digits(text, other)

    def _say(self, key: str, **values: object) -> str:
        return say(self.language, f"check_companion.{key}", **values)


def _missing_digits(text: str, other: str) -> list[str]:
    """The numbers whose digits the other lacks, whatever their separators and scale."""
    text, other = (unicodedata.normalize("NFKC", it) for it in (text, other))
    known = [*_DIGITS.findall(other), *re.findall(r"\d+", other)]
    for meaning in (it for figure in figures_in(other) for it in figure.meanings):
        if isinstance(meaning, Amount | Date):
            known += [f"{meaning.value:f}"] if isinstance(meaning, Amount) else map(str, meaning)
    have = set(map(_significant, known))
    return [
        number
        for number in _DIGITS.findall(text)
        if _significant(number) not in have
        and not have.issuperset(map(_significant, _BETWEEN_NUMBERS.split(number)))
    ]


def _letters(text: str) -> int:
    return len("".join(filter(str.isalpha, text)).encode())


def _significant(number: str) -> str:
    return "".join(str(int(digit)) for digit in number if digit.isdecimal()).strip("0")


def _finding(rule: str, line: int, markdown: str, message: str) -> Finding:
    text = " ".join((wording(markdown) or markdown).split())
    return Finding(rule=rule, line=line, text=text, message=message)
