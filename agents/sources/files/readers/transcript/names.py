"""Tells a speaker's name from other words that open a line."""

import re

LABEL = re.compile(r"(?P<name>[^\s:：\[(][^:：!?。]{0,59}?) ?(?::(?:\s+|$)|：(?!\d\d)\s*)")
"""A speaker's label that opens a line, as in `Name: `."""
BRACKETED = re.compile(r"(?:\[|【|[(（])(?P<name>[^\[\]()（）【】]{1,40})[\])）】][:：]?\s*")

_ASIDE = re.compile(r" ?[(（][^()（）]*[)）]| [|/@–—-] .*")
_WORD = r"(?:[A-Z][a-z]{0,3}\.|[^\s:：.,、。#]{1,20}+)"
_FEW_WORDS = re.compile(
    rf"{_WORD}(?:(?: {_WORD}){{0,2}},(?= [A-ZÀ-Þ]))?(?:[ \u3000]{_WORD}){{0,3}} ?(?::(?!\S)|：)"
)
_ROLE = re.compile(r",(?: (?:[A-ZÀ-Þ]\S*|of|and|at|for|the))+$")
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "dos", "du", "la", "le", "van", "von"}
_JAPANESE_NAME = re.compile(r"(?!.*[^\s][はがをにでとも]$)(?!.*(?:です|ます|[、。]))[々-鿿].{0,11}")
_NO_NAME = re.compile(
    r"""(?ix) (?: notes? | remember | first | second | third | finally | next | example | warning
              | important | tip | step | rule | number | chapter | part | point | reason | problem
              | result | one | two | three | so | now | look | listen | again | plus | total
              | date | time | duration | length | start | end | recorded
              | 注意? | 例 | 結論 | 理由 ) (?:\ \w+)?"""
)
_SOUND = re.compile(
    r"""(?ix) \b(?: music\w* | applau\w+ | laugh\w* | chuckl\w+ | cheer\w* | sigh\w* | cough\w*
    | inaudible | indistinct | unintelligible | crosstalk | silence | pause | noise | blank_audio
    | throat | foreign | speaking | playing | sing(?:s|ing) | ring(?:s|ing) | door | phone | horn
    | beep\w* | sounds? | gasps? | groans? | whisper\w* | shout\w* | clap\w* | thunder | static )\b
    | 音 | 拍手 | 笑 | 歓声 | 不明 | 沈黙"""
)


def is_name(words: str) -> bool:
    """Whether the words look like "Ana de Sousa (she/her)", "SPEAKER_01" or "山田 太郎"."""
    name = _ASIDE.sub("", words)
    if not name or _NO_NAME.fullmatch(name) or name[-1] in ",!?" or not name[0].isalpha():
        return False
    if "々" <= name[0] <= "鿿":
        return bool(_JAPANESE_NAME.fullmatch(name))
    parts = [part for part in name.split() if part not in _PARTICLES]
    return 0 < len(parts) <= 4 and not any(part[0].islower() for part in parts)


def names_a_speaker(line: str) -> bool:
    """Whether a line may open with a speaker's label. Any few words before a colon count, since a
    label that is missed gives its words to the speaker before."""
    name = _ROLE.sub("", found["name"]) if (found := LABEL.match(line)) else ""
    if " " not in name and _NO_NAME.fullmatch(name):
        return False
    return bool(_FEW_WORDS.match(line)) or is_name(name)


def is_sound(words: str) -> bool:
    """Whether words in brackets describe a sound, as in [Music]."""
    return bool(_SOUND.search(words))


def are_names(lines: list[str]) -> bool:
    """Whether lines that each stand beside a time stamp are the speakers' names."""
    names = set(lines)
    plain = all(is_name(name) and not name.endswith((".", "。")) for name in names)
    return plain and (len(names) < len(lines) or all(" " in name for name in names))
