"""What code reads in a note: the replacements that it asks for, and the words that it dictates."""

import re

from agents.editorial.document.parser import MARKER
from agents.editorial.document.sentences import sentences

_QUOTED = r"""(?:"([^"]*)"|“([^”]*)”|「((?:[^「」]|「[^「」]*」)*)」|`([^`]*)`)"""
_REPLACEMENT = re.compile(
    rf"(?:please )?(?:replace|change) {_QUOTED} (?:with|to|by) {_QUOTED}[.!]?"
    rf"|{_QUOTED}を{_QUOTED}に(?:置き換え|変更し|変え|直し|し)て(?:ください)?。?",
    re.IGNORECASE | re.DOTALL,
)
_OPENING_MARKERS = re.compile(rf"^\s*(?:{MARKER.pattern})")
_NOT_PROSE = re.compile(rf"{MARKER.pattern}|https?://[!-(*-~]+|\]\([^\s)]+")
_LETTER, _IN_NUMBER = r"[A-Za-zÀ-ÖØ-öø-ɏ\d]", "[.,:/．，\u00a0\u202f]"
_INSIDE = (
    rf"(?<={_LETTER}){_LETTER}",
    rf"(?<=\d){_IN_NUMBER}\d|(?<=\d{_IN_NUMBER})\d",  # 3.2, 10:30, 1/3
    r"(?<=[\s(]\.)\d",  # .3
    r"(?<=\d) \d{3}(?!\d)|(?<=\d )\d{3}(?!\d)",  # 3 000
)
_EDGE = f"(?!{'|'.join(_INSIDE)})"
"""Matches at any position that is inside neither a word nor a number."""
_FIGURE = re.compile(r"\d[\d,.]*\d")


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


def replacements_made(before: str, after: str, note: str) -> list[bool]:
    """For each replacement that the note asks for anywhere, whether the change shows it."""

    def made(old: str, new: str) -> bool:
        put_in = _count(new, after) > _count(new, before)
        taken_out = _count(old, after) < _count(old, before)
        return put_in or (taken_out and (_count(new, after) > 0 or not new.strip()))

    return [made(*_old_and_new(asked)) for asked in _REPLACEMENT.finditer(note)]


def asks_for_more(note: str) -> bool:
    """Whether a note has words besides its replacements."""
    return bool(re.search(r"(?!and\b)\b\w", _REPLACEMENT.sub("", note)))


def _count(words: str, text: str) -> int:
    """How often whole words stand in a text, whatever their case, citations and punctuation."""
    parts = re.findall(r"[^\W_]+", re.sub(r"\[\d+\]", "", MARKER.sub("", words)))
    pattern = _EDGE + r"[\W_]*".join(parts) + _EDGE
    return len(re.findall(pattern, MARKER.sub("", text), re.IGNORECASE)) if parts else 0


def _replacement(note: str) -> tuple[str, str]:
    asked = _REPLACEMENT.fullmatch(note.strip())
    return _old_and_new(asked) if asked else ("", "")


def _old_and_new(asked: re.Match[str]) -> tuple[str, str]:
    old, new = (words for words in asked.groups() if words is not None)
    return old, new


def statements(text: str) -> list[str]:
    """The text's sentences as they are written, less the citations that open them."""
    written = (each for line in text.splitlines() for each in sentences(line))
    return [words for each in written if (words := _OPENING_MARKERS.sub("", each).strip())]


def sentences_added(old: str, new: str) -> set[str]:
    """The sentences that only the new text has, whatever they cite."""
    return set(statements(MARKER.sub("", new))) - set(statements(MARKER.sub("", old)))


def dictated(sentence: str, words: str) -> bool:
    """Whether a sentence has a figure, or a run of words, that a person wrote."""
    said, written = words.casefold(), sentence.casefold()
    if set(_FIGURE.findall(said)) & set(_FIGURE.findall(written)):
        return True
    run = max(8, min(30, len(written) // 2))
    return any(written[start : start + run] in said for start in range(len(written) - run + 1))
