"""The tags and entities inside a cue."""

import re
from collections.abc import Iterator
from html import unescape

WORD_TIME = re.compile(r"<\d{1,3}(?::\d\d){1,2}[.,]\d{1,3}>")

# Only the tags of these formats, since a speaker may say "x <y and z> 3" or "the <div> tag".
_TAG = re.compile(
    rf"""{WORD_TIME.pattern} | </?(?:[cibu]|em|strong|ruby|rt)(?:\.[^<>\s]*+)?> | </v>
    | </?(?:font|lang|span)\b[^<>]*+> | \{{\\[^{{}}]*+\}} | \{{/?[ibu]\}}
    | \[\d\d:\d\d:\d\d(?:\.\d+)?\]
    | (?:(?<=\[inaudible)|(?<=\[crosstalk))\ [\d:]++""",
    re.VERBOSE | re.IGNORECASE,
)
_READING = re.compile(r"<rt>[^<]*+")
_VOICE = re.compile(r"<v(?:\.[^<>\s]*+)?(?:\s([^<>]*+))?>")
_LINE_BREAK = re.compile(r"\n|<br ?/?>|\\N(?![a-z])")
_ENTITY = re.compile(r"&#?\w{1,32};")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff]")


def voices(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each `<v Name>` of a cue with its lines as plain text. Words before any have no name."""
    stretches = ["", *_VOICE.split("\n".join(lines))]
    for name, text in zip(stretches[::2], stretches[1::2], strict=True):
        if said := list(filter(None, map(without_tags, _LINE_BREAK.split(text)))):
            yield without_tags(name or ""), said


def without_tags(line: str) -> str:
    text = _TAG.sub("", _READING.sub("", line)).replace("\\h ", " ")
    return " ".join(_UNSEEN.sub("", _ENTITY.sub(lambda it: unescape(it[0]), text)).split())
