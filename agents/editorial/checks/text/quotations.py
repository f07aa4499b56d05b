"""Finds the words that a draft gives as someone else's."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from agents.editorial.checks.text.mentions import is_a_joint, is_a_mention
from agents.editorial.checks.text.wording import length, words
from agents.editorial.document.phrases import read_phrases
from agents.editorial.document.tree import Node
from agents.editorial.model.finding import Sentence

# In words. Anything shorter is a term or a scare quote, unless someone is said to have said it.
SHORTEST = 4
SHORTEST_SPOKEN = 2
# In characters. A mark left open for longer was a slip.
LONGEST = 3000

_CLOSERS = {
    "“": '”"', '"': '"”', "„": "“”", "‘": "’'", "'": "'’", "«": "»", "「": "」", "『": "』",
    "〝": "〟〞", "＂": "＂", "｢": "｣",
}  # fmt: skip
_MARK = re.compile("`[^`\n]*`|[" + "".join([*_CLOSERS, *_CLOSERS.values()]) + "]")
_OPENS = re.compile(r"""(?<![A-Za-z\d.,!?])(?:"|['‘](?!\d\d|(?:em|til|tis|n)\b))(?=\S)|[^"'‘]""")
_CLOSES = re.compile(r"""(?<=\S)["'’](?![A-Za-z\d])|[^"'’]""")
# The pilots' mark and the 12" mark close a quotation only if no other mark does.
_DOUBTFUL = re.compile(r"""(?<=s)['’] [a-z]|(?<=\d)["'] [a-z]""")
_SAYS = (
    r"\b(?:sa(?:id|ys?)|told|tells|wr(?:ote|ites)|state[sd]|add(?:s|ed)|explain(?:s|ed)"
    r"|(?:warn|insist|recall|claim|admitt?|comment|remark)(?:s|ed)|repli(?:es|ed)"
    r"|(?:argue|declare|note|conclude)[sd]|puts? it|in the words of"
    r"|call(?:s|ed) (?:it|this|them)|described (?:it|this|them) as|according to)\b"
)
_NAMER_BEFORE = re.compile(
    r"(?<!\bis )(?<!\bare )(?<!\bwas )(?<!\bwere )(?<!-)\b"
    r"(?:call(?:s|ed) (?!(?:an?|the) $)(?:[\w'’-]+ ){1,6}"
    r"|(?:describe[sd]|hail(?:s|ed)|dismisse[sd]|refer(?:s|red) to) "
    r"(?:[\w'’-]+ ){1,6}as (?:an? |the )?)$"
)
_SPEAKER_BEFORE = re.compile(rf"(?i){_SAYS}[^.!?\"“”]*$")
_SPEAKER = r"(?: (?!(?:and|but|while)\b)[\w'’-]+){1,5}"
INTERRUPTION = re.compile(rf"[”\"’](?<=,.)(?:{_SPEAKER} {_SAYS}| {_SAYS}{_SPEAKER})[,.] [“\"‘]")
"""What parts a quotation in two, as in “We came,” she said, “and we stayed”."""
_SPEAKER_AFTER = re.compile(
    rf"(?i),? (?:[\w.]+ ){{0,4}}{_SAYS}"
    r"|と[^。「]{0,12}(?:述べ|語[っり]|話[しす]|言[っい]|コメント|指摘|強調)"
)
_CREDIT = re.compile(r"(?:^|(?<=[.!?。”\"」])\s*)(?:[—–―]|--|- |出典|Source:).{0,120}$")
_CALLOUT = re.compile(
    r"(?i)\W*(?:\[!\w+\]|(?:note|tip|warning|important|caution|update|edit|tl;dr"
    r"|注意?|ヒント|メモ|追記)[:：])"
)


class QuotedPart(NamedTuple):
    """The part of a quotation that lies in one sentence."""

    position: int
    start: int
    end: int


class Quotation(NamedTuple):
    text: str
    parts: tuple[QuotedPart, ...]
    spoken: bool
    """The draft says outright that someone said or wrote it."""
    mentioned: bool = False
    """It is a title, a label or an example, held only to a source that its own sentence cites."""


def quotations(sentences: Sequence[Sentence]) -> list[Quotation]:
    found: list[Quotation] = []
    for (quoted, _), group in groupby(
        range(len(sentences)), lambda at: (sentences[at].quoted, sentences[at].heading)
    ):
        positions = list(group)
        texts = [sentences[position].text for position in positions]
        if quoted and _CALLOUT.match(texts[0]):
            quoted = False
        marked = list(_marked(texts, positions[0]))
        if quoted and not (marked and marked[0].parts[0][:2] == (positions[0], 1)):
            found += _block_quote(texts, positions[0])
        else:
            found += marked
    return found


def own_words(block: Node) -> str:
    """The block's text, at the same length, with all that is quoted or code blanked out."""
    text = "".join(each.text for each in read_phrases(block.spans, {}))
    spans = [*_between_marks(text), *(code.span() for code in re.finditer("`[^`]*`", text))]
    if block.within("blockquote") and not _CALLOUT.match(text):
        spans = [(0, len(text))]
    for start, end in spans:
        text = text[:start] + re.sub(r"[^\s`]", "_", text[start:end]) + text[end:]
    return text.replace("`", "").strip()


def _block_quote(texts: list[str], first: int) -> Iterator[Quotation]:
    for position, text in enumerate(texts, first):
        credit = _CREDIT.search(text)
        if said := text[: credit.start()] if credit else text:
            yield Quotation(said, (QuotedPart(position, 0, len(said)),), spoken=True)


def _marked(texts: list[str], first: int) -> Iterator[Quotation]:
    whole = " ".join(texts)
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    last_end, mentioned = 0, False
    for start, end in _between_marks(whole):
        opening, closing = (bisect_right(starts, at) - 1 for at in (start, end))
        before = whole[max(starts[opening], start - 100) : start - 1]
        introduced = _SPEAKER_BEFORE.search(before[-39:]) or _NAMER_BEFORE.search(before)
        credited = _SPEAKER_AFTER.match(whole, end + 1, starts[closing + 1])
        spoken = bool(introduced or credited)
        is_listed = last_end >= starts[opening] and is_a_joint(whole[last_end : start - 1])
        if not (mentioned and is_listed):
            after = whole[end + 1 : min(starts[closing + 1], end + 40)]
            mentioned = is_a_mention(before, whole[start:end], after, introduced=bool(introduced))
        last_end = end + 1
        if length(words(whole[start:end])) >= (SHORTEST_SPOKEN if spoken else SHORTEST):
            parts = tuple(
                QuotedPart(
                    first + at, max(start - starts[at], 0), min(end - starts[at], len(texts[at]))
                )
                for at in range(opening, closing + 1)
            )
            yield Quotation(whole[start:end].strip(), parts, spoken, mentioned and not credited)


def _between_marks(text: str) -> Iterator[tuple[int, int]]:
    """The outermost quotations, without their marks."""
    marks = [mark.start() for mark in _MARK.finditer(text) if len(mark[0]) == 1]
    done = 0
    for number, at in enumerate(marks):
        opens = at >= done and text[at] in _CLOSERS and _OPENS.match(text, at)
        if opens and (end := _closing_mark(text, at, marks[number + 1 : number + 100])):
            yield at + 1, end
            done = end + 1


def _closing_mark(text: str, start: int, marks: list[int]) -> int | None:
    doubtful = None
    depth = 0
    for at in marks:
        if at - start > LONGEST:
            break
        if text[at] in _CLOSERS[text[start]] and _CLOSES.match(text, at):
            if depth:
                depth -= 1
            elif _DOUBTFUL.match(text, at):
                doubtful = doubtful or at
            else:
                return at
        elif text[at] == text[start] and _OPENS.match(text, at):
            if text[at] != "「":
                break
            depth += 1
    return doubtful
