"""Splits English and Japanese text into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import segment

from agents.stopping import raise_if_stopped, stoppable

QUOTATION = re.compile(
    r"“[^“”]*+”|「[^「」]*+」|『[^『』]*+』"
    r"""|(?<![A-Za-z\d])"(?=\S)[^"]*+(?<=\S)"|‘(?:[^‘’]|’(?=\w))*+’"""
)

_MARKER = r"(?:[-*+•]|\d{1,3}[.)]|#{1,6})[ \t]"
# This and `_CITATION` look behind only after their first character, which is quick to find.
_BLOCK_END = re.compile(
    rf"#(?<![^\n]#)#{{0,5}}[ \t].*\n|\n(?=[ \t]{{0,16}}(?:\r?\n|{_MARKER}|[|・]))"
)
_ONLY_A_MARKER = re.compile(rf"\s*(?:{_MARKER})?\s*")
# A citation belongs to the sentence before it, whichever side of the full stop it is on.
_CITATION = re.compile(
    r"\[(?<=[^\n]\[)(?:\[?\d{1,4}\]?\]\([^\s)]{1,500}\)|\^?[a-z\d, ]{1,60}\](?!\())"
)
_JAPANESE_STOP = re.compile(
    r"(?P<quoted>「[^「」]{0,400}」|『[^『』]{0,400}』|（[^（）]{0,400}）)"
    r"|(?:[。｡！？]|．(?!\d)|(?<=[ぁ-ヿ一-鿿])[!?])[。！？!?」』）)”*]*"
)
_AFTER_QUOTATION = re.compile(r"\s*[^\sぁ-ゖ、。，]")
_HIDDEN_FROM_SENTENCEX = re.compile(r"[。｡．！？「」『』\ud800-\udfff]")
_ODD_SPACE = re.compile(r"[^\S ]")
_NOT_SPACE = re.compile(r"\S")
# sentencex is quadratic in the number of quotations, so it sees this much at a time.
_WINDOW = 4000


def sentences(text: str) -> list[str]:
    """The sentences, each with the space after it, so that joined they are the text again."""
    plain = _CITATION.sub(lambda citation: " " * len(citation[0]), text)
    blocks = [0, *(end.end() for end in _BLOCK_END.finditer(plain)), len(plain)]
    cuts = [0]
    for start, stop in stoppable(pairwise(blocks)):
        for end in (start + offset for offset in _ends(plain[start:stop])):
            if end > cuts[-1] and not _ONLY_A_MARKER.fullmatch(plain, cuts[-1], end):
                next_word = _NOT_SPACE.search(plain, end)
                cuts.append(next_word.start() if next_word else len(plain))
    if cuts[-1] < len(text):
        cuts.append(len(text))
    return [text[start:end] for start, end in pairwise(cuts)]


def _ends(block: str) -> list[int]:
    if not block.strip():
        return []
    return sorted({*_japanese_ends(block), *_english_ends(block), len(block)})


def _japanese_ends(block: str) -> Iterator[int]:
    """Japanese stops: sentencex misses one before a digit, and cuts 「…。」 from と言った."""
    for stop in () if block.isascii() else _JAPANESE_STOP.finditer(block):
        if not stop["quoted"] or (
            stop[0][-2:] in ("。」", "。）") and _AFTER_QUOTATION.match(block, stop.end())
        ):
            yield stop.end()


def _english_ends(block: str) -> Iterator[int]:
    line = _ODD_SPACE.sub(" ", _HIDDEN_FROM_SENTENCEX.sub("、", block))
    start = 0
    while start < len(line):
        raise_if_stopped()
        end = start
        for sentence in segment("en", line[start : start + _WINDOW])[:-1]:
            end += len(sentence)
            # With no space beside it, the stop is inside an address or an abbreviation.
            if " " in line[end - 1 : end + 1]:
                yield end
        if start + _WINDOW >= len(line):
            return
        start = max(end, start + _WINDOW // 2)
