"""Compares two paragraphs word by word, in phrases that an editor can read."""

from typing import NamedTuple

import regex
from rapidfuzz.distance import Prefix

from agents.editorial.diff.alignment import aligned
from agents.editorial.document.parser import MARKER

_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}ー]]"
_WORD = regex.compile(
    r"(?V1)\s+|https?://[!-~--[()<>\[\]]]+"
    rf"|{_LETTER}+(?:(?:['’]|(?<=\d)[.,](?=\d)){_LETTER}+)*"
    rf"|[\p{{Katakana}}ー]+|{MARKER.pattern}|`[^`\n]{{1,200}}`|\\[!-~]|#+|\*+|\X"
)
_LEAST_KEPT = 0.4
_SHORT_PARAGRAPH = 12
_STRAY_WORDS = 3


class WordEdit(NamedTuple):
    """A stretch of a paragraph before and after. It is unchanged where the two are equal."""

    old: list[str]
    new: list[str]


def words(text: str) -> list[str]:
    """Words, spaces, signs and citations; a kanji or hiragana is a word. None is left out."""
    return _WORD.findall(text)


def edits(old: str, new: str) -> list[WordEdit]:
    before, after = words(old), words(new)
    stretches = [WordEdit(before[was], after[now]) for was, now in aligned(before, after)]
    found = _without_strays(stretches)
    kept = sum(_size(edit.old) for edit in found[1::2])
    sizes = _size(before), _size(after)
    if kept < _LEAST_KEPT * min(sizes) and max(sizes) > _SHORT_PARAGRAPH:
        return [WordEdit(before, after)]
    return [edit for edit in found if edit.old or edit.new]


def spacing_edit(old: str, new: str) -> WordEdit:
    shared = Prefix.similarity(old, new)
    return WordEdit(words(old[shared:]), words(new[shared:]))


def _size(stretch: list[str]) -> int:
    return len(stretch) - stretch.count(" ")


def _without_strays(stretches: list[WordEdit]) -> list[WordEdit]:
    """The edits, joined where only a space or a word or two survives between larger ones."""
    joined = stretches[:1]
    for kept, change in zip(stretches[1::2], stretches[2::2], strict=True):
        size, last = _size(kept.old), joined[-1]
        # Only the near end of a change counts, so that a growing one is not measured again.
        beside = min(max(_size(e.old[-16:]), _size(e.new[-16:])) for e in (last, change))
        if size <= _STRAY_WORDS and size < beside:
            last.old.extend(kept.old + change.old)
            last.new.extend(kept.new + change.new)
        else:
            joined += [kept, change]
    return joined
