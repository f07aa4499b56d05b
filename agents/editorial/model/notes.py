"""Editors' notes, and the words in a draft that are people's own."""

import re

from agents.editorial.document.parser import MARKER
from agents.editorial.document.sentences import sentences
from agents.editorial.model.value import Value

_QUOTED = r"""(?:"([^"]*)"|“([^”]*)”|「(.*?)」|`([^`]*)`)"""
_REPLACEMENT = re.compile(
    rf"(?:please )?(?:replace|change) {_QUOTED} (?:with|to|by) {_QUOTED}[.!]?"
    rf"|{_QUOTED}を{_QUOTED}に(?:置き換え|変更し|変え|直し|し)て(?:ください)?。?",
    re.IGNORECASE | re.DOTALL,
)
_OPENING_MARKERS = re.compile(rf"^\s*(?:{MARKER.pattern})")
_NOT_PROSE = re.compile(f"{MARKER.pattern}|https?://[!-(*-~]+")
_LETTER, _IN_NUMBER = r"[A-Za-zÀ-ÖØ-öø-ɏ\d]", "[.,:．，\u00a0\u202f]"
# A position that is inside neither a word nor a number such as 3.2 or 10:30.
_EDGE = rf"(?!(?<={_LETTER}){_LETTER}|(?<=\d){_IN_NUMBER}\d|(?<=\d{_IN_NUMBER})\d)"
_FIGURE = re.compile(r"\d[\d,.]*\d")


class Note(Value):
    id: str
    author: str
    text: str


class Ruling(Value):
    """What became of a note."""

    note: Note
    applied: bool
    """True only if all of it was done."""
    partly: bool = False
    why: str = ""
    """What was not done, or why not."""


def replaced(text: str, note: str) -> tuple[str, str] | None:
    """For a note such as `replace "a" with "b"`: the new text, and the words that were put in."""
    old, new = _replacement(note)
    if not old.strip():
        return None
    not_a_list_number = r"(?!^\d+[.)] )" if old.isdecimal() else ""
    whole = f"{not_a_list_number}{_EDGE}{re.escape(old)}{_EDGE}"
    # Markers and addresses are matched too, only so that nothing inside one is.
    pattern = re.compile(f"{whole}|(?P<kept>{_NOT_PROSE.pattern})", re.MULTILINE)
    result = pattern.sub(lambda found: found["kept"] or new, text)
    return (result, new) if result != text else None


def replaces_nothing(text: str, note: str) -> bool:
    """Whether the note asks to replace words that the text lacks in any form."""
    old, _ = _replacement(note)
    return bool(old) and not _count(old, text)


def replacement_missed(before: str, after: str, note: str) -> bool:
    """Whether the note asks for a replacement that the change from `before` does not show."""
    old, new = _replacement(note)
    put_in = _count(new, after) > _count(new, before)
    taken_out = _count(old, after) < _count(old, before)
    return bool(old) and not (put_in or (taken_out and (_count(new, after) or not new.strip())))


def _count(words: str, text: str) -> int:
    """How often whole words stand in a text, whatever their case, citations and punctuation."""
    parts = re.findall(r"[^\W_]+", re.sub(r"\[\d+\]", "", _NOT_PROSE.sub("", words)))
    pattern = _EDGE + r"[\W_]*".join(parts) + _EDGE
    return len(re.findall(pattern, _NOT_PROSE.sub("", text), re.IGNORECASE)) if parts else 0


def _replacement(note: str) -> tuple[str, str]:
    asked = _REPLACEMENT.fullmatch(note.strip())
    old, new = (words for words in asked.groups() if words is not None) if asked else ("", "")
    return old, new


def statements(text: str) -> list[str]:
    """The text's sentences as they are written, less the citations that open them."""
    written = (each for line in text.splitlines() for each in sentences(line))
    return [words for each in written if (words := _OPENING_MARKERS.sub("", each).strip())]


def dictated(sentence: str, words: str) -> bool:
    """Whether a sentence has a figure, or a run of words, that a person wrote."""
    said, written = words.casefold(), sentence.casefold()
    if set(_FIGURE.findall(said)) & set(_FIGURE.findall(written)):
        return True
    run = max(8, min(30, len(written) // 2))
    return any(written[start : start + run] in said for start in range(len(written) - run + 1))
