"""Brings an editor's changes to an export back into the stored text.

Three texts meet here: the stored one, what its export reads back as (`sent`), and what the
editor's file reads as. Where the last two agree, the stored bytes stand.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from agents.editorial.document.display.escaping import CODE_SPAN
from agents.editorial.document.tree import parse
from agents.editorial.export.paragraphs import Paragraph, joined, paragraphs, shown_letters
from agents.editorial.export.prepared import OURS, PreparedEdition
from agents.editorial.export.site.templates import unguarded, without_hidden_lines
from agents.editorial.model.edition import Edition
from agents.editorial.read_back.citations import links_as_marks, with_left_out_citations
from agents.editorial.read_back.footnotes import with_typed_citations, without_source_list
from agents.editorial.read_back.inline import InlineRestorer
from agents.editorial.read_back.markers import MarkerRestorer

_COMPARED = 30
_LINK_TO_PART = re.compile(r"\[([^\[\]]*+)\]\(([^\s()#]++#[^\s()]*+)\)")
_NUMBER = re.compile(r"\d+(?=[.)]\s+$)")


def merged(edition: Edition, exported: str, uploaded: str, *, word: bool) -> str:
    prepared = PreparedEdition(edition)
    exported, uploaded = (
        links_as_marks(without_hidden_lines(it), prepared, OURS) for it in (exported, uploaded)
    )
    sent = without_source_list(exported, prepared, word=word)
    back = without_source_list(uploaded, prepared, word=word)
    if prepared.notice and sent:
        notice = _key(sent.pop())
        for place in [place for place, each in enumerate(back) if _key(each) == notice][-1:]:
            del back[place]
    if [(_key(it), it.prefix) for it in sent] == [(_key(it), it.prefix) for it in back]:
        return edition.text
    document = parse(edition.text)
    stored = paragraphs(document.body)
    ending = document.body[len(joined(stored)) :]
    written = joined(_Merge(prepared, stored, sent, back, word).paragraphs())
    return written and with_left_out_citations(document.front_matter + written + ending, prepared)


@dataclass
class _Merge:
    prepared: PreparedEdition
    stored: list[Paragraph]
    sent: list[Paragraph]
    back: list[Paragraph]
    word: bool

    def __post_init__(self) -> None:
        self._markers = MarkerRestorer(self.prepared, self.stored, self.back)
        self._inline = InlineRestorer(self.prepared)
        self._origins = _origins(self.stored, self.sent)
        self._same, self._nearest = _matches(self.sent, self.back)

    def paragraphs(self) -> list[Paragraph]:
        written: list[Paragraph] = []
        # The bullet and indent that the stored text has for each level of the list at hand.
        prefixes: dict[tuple[object, ...], str] = {}
        place, follows = 0, 0
        while place < len(self.back):
            new = self.back[place]
            if not new.inside:
                prefixes.clear()
            index = self._same.get(place, self._nearest.get(place, -1))
            length, origin = self._origins[index]
            old = self.stored[origin.start : origin.stop]
            intact = all(self._same.get(place + n) == index + n for n in range(length))
            in_shape = bool(old and self._same) and self.sent[index].shape == new.shape
            if old and intact and (length, len(old)) != (1, 1):
                some = old
            elif in_shape and len(old) == 1:
                prefix = _renumbered(old[0].prefix, self.sent[index].prefix, new.prefix)
                body = old[0].body if intact else self._body(new, old, index)
                unchanged = intact and prefix == old[0].prefix
                some, length = [old[0] if unchanged else old[0].rewritten(prefix, body)], 1
                prefixes[new.shape] = prefix
            else:
                prefix = prefixes.get(new.shape) or self._next_prefix(place)
                body = old[0].body if old and intact else self._body(new, old, index)
                kept = prefix == new.prefix and body == new.body
                prefix = _renumbered(prefix, prefix, new.prefix)
                some, length, in_shape = [new if kept else new.rewritten(prefix, body)], 1, False
            in_place = in_shape and origin.start == follows
            if in_place and (not written or self.sent[index].gap == new.gap):
                gap = old[0].gap
            else:
                gap = (new.gap or "\n\n") if written else ""
            written += [replace(some[0], gap=gap), *some[1:]]
            place, follows = place + length, origin.stop if in_shape else -1
        return written

    def _next_prefix(self, place: int) -> str:
        """The prefix of the list's next old item, since another bullet would split the list."""
        new = self.back[place]
        for later, each in enumerate(self.back[place : place + _COMPARED], place):
            if not each.inside:
                break
            _, origin = self._origins[self._same.get(later, -1)]
            if origin and each.shape == new.shape == self.stored[origin.start].shape:
                return self.stored[origin.start].prefix
        return new.prefix

    def _body(self, new: Paragraph, old: list[Paragraph], index: int) -> str:
        """The editor's words, without what only the export had put there."""
        before = "\n".join(each.body for each in old)
        body = unguarded(new.body, braces=new.kind != "code" and "{" in before.replace("\\{", ""))
        if new.kind == "code":
            fence = re.match(r"```(\w+)", before)  # Word has no place for the language.
            return body.replace("```", fence[0], 1) if self.word and fence else body
        body = self._inline.restored(body)
        if old:
            for span in {found[0] for found in re.finditer(CODE_SPAN, self.sent[index].body)}:
                if span.strip("` ") in before and span not in before and "`" not in span[1:-1]:
                    body = body.replace(span, span[1:-1])
        if self.word and self._same:
            body = with_typed_citations(body, before, self.prepared)
        return self._markers.restored(body, before)


def _key(paragraph: Paragraph) -> str:
    body = paragraph.body.rstrip()
    if paragraph.kind == "code":
        return "\n".join(line.rstrip() for line in body.split("\n"))
    # On saving, LibreOffice moves the ends of a link that leads to a part of a page.
    return _LINK_TO_PART.sub(r"\1", body) + "".join(url for _, url in _LINK_TO_PART.findall(body))


def _renumbered(prefix: str, was: str, now: str) -> str:
    """The prefix with its own number, unless the editor saw that number change."""
    numbers = [_NUMBER.findall(each) for each in (prefix, was, now)]
    return _NUMBER.sub(numbers[2][0], prefix) if numbers[2] and numbers[0] == numbers[1] else prefix


def _origins(stored: list[Paragraph], sent: list[Paragraph]) -> dict[int, tuple[int, range]]:
    """For a position in `sent`: how many paragraphs from there on stand for which stored ones."""
    origins: dict[int, tuple[int, range]] = defaultdict(lambda: (1, range(0)))
    letters = [[(it.kind, shown_letters(it.body)) for it in side] for side in (stored, sent)]
    steps = SequenceMatcher(None, letters[0], letters[1]).get_opcodes()
    if [kind for kind, _ in letters[0]] == [kind for kind, _ in letters[1]]:
        steps = [("equal", 0, len(stored), 0, len(sent))]
    for _, first, last, start, end in steps:
        if last - first == end - start:
            origins |= {start + n: (1, range(first + n, first + n + 1)) for n in range(end - start)}
        elif end > start:
            origins[start] = end - start, range(first, last)
    return origins


def _matches(sent: list[Paragraph], back: list[Paragraph]) -> tuple[dict[int, int], dict[int, int]]:
    """Two maps from `back` to `sent`: to the same paragraph, and else to the most similar."""
    old, new = list(map(_key, sent)), list(map(_key, back))
    same: dict[int, int] = {}
    expected: dict[int, int] = {}
    for step, first, last, start, end in SequenceMatcher(None, old, new).get_opcodes():
        for n in range(end - start):
            places = same if step == "equal" else expected
            places[start + n] = first + n * (last - first) // (end - start)
    gone = sorted(set(range(len(old))) - set(same.values()))
    moved = {old[index]: index for index in [*same.values(), *gone]}
    same |= {place: moved[new[place]] for place in expected if new[place] in moved}
    gone = sorted(set(gone) - set(same.values()))
    words = {index: _pairs(old[index]) for index in gone}
    nearest = {}
    for place, index in expected.items():
        if place not in same and gone:
            start = max(bisect_left(gone, index) - _COMPARED // 2, 0)
            theirs = _pairs(new[place])
            nearest[place] = max(
                gone[start : start + _COMPARED],
                key=lambda each: (_likeness(theirs, words[each]), -abs(each - index)),
            )
    return same, nearest


def _pairs(text: str) -> frozenset[str]:
    """The pairs of neighbouring letters, which compare texts with spaces or without."""
    return frozenset(map(str.__add__, text, text[1:]))


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return shared and shared / (len(one) + len(other) - shared)
