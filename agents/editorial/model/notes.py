"""Editors' notes, and the words in a draft that are people's own."""

import re

from agents.editorial.document.markdown import MARKER
from agents.editorial.document.sentences import sentences
from agents.editorial.model.value import Value

_QUOTED = r"""(?:"([^"]*)"|“([^”]*)”|「(.*?)」|`([^`]*)`)"""
_REPLACEMENT = re.compile(
    rf"(?:please )?(?:replace|change) {_QUOTED} (?:with|to|by) {_QUOTED}[.!]?"
    rf"|{_QUOTED}を{_QUOTED}に(?:置き換え|変更し|変え|直し|し)て(?:ください)?。?",
    re.IGNORECASE | re.DOTALL,
)
_OPENING_MARKERS = re.compile(rf"^\s*(?:{MARKER.pattern})")
_FIGURE = re.compile(r"\d[\d,.]*\d")


class Note(Value):
    id: str
    author: str
    text: str


class Ruling(Value):
    """What became of a note."""

    note: Note
    applied: bool
    why: str = ""


def replaced(text: str, note: str) -> tuple[str, str] | None:
    """For a note such as `replace "a" with "b"`: the new text, and the words that were put in."""
    old, new = _replacement(note)
    if not old.strip():
        return None
    whole_words = rf"(?<![A-Za-z0-9]){re.escape(old)}(?![A-Za-z0-9])"
    # Markers and addresses are matched too, only so that nothing inside one is.
    pattern = re.compile(f"{whole_words}|(?P<kept>{MARKER.pattern}|https?://[!-(*-~]+)")
    result = pattern.sub(lambda found: found["kept"] or new, text)
    return (result, new) if result != text else None


def replaces_nothing(text: str, note: str) -> bool:
    """Whether it asks to replace words that the text lacks, even citations and marks aside."""

    def letters(words: str) -> str:
        return re.sub(r"\[\d+\]|[\W_]", "", MARKER.sub("", words)).casefold()

    return letters(_replacement(note)[0]) not in letters(text)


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
