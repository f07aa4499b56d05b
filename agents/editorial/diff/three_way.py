"""Merges two edits of one text: by sentences, and by words where both changed a sentence."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from agents.editorial.document.parser import MARKER
from agents.editorial.document.sentences import sentences

_LINE_END = re.compile(r"((?<![ \t\r])(?:[ \t\r]*+\n)++)")
_WORD = re.compile(rf"{MARKER.pattern}|[ぁ-ゖ]+|[ァ-ヿ]+|[^\Wぁ-ヿ]+(?:[-.,:'’][^\Wぁ-ヿ]+)*|\s+|.")
_ALIKE = 60
_LOOK_AHEAD = 30


class Region(NamedTuple):
    """A stretch of the text in its three forms. `ours` and `theirs` differ only at a clash."""

    base: str
    ours: str
    theirs: str


class _Unit(NamedTuple):
    """A sentence, or the line ends between two."""

    text: str
    space: str | None = None
    """What stands before it on its line. None at the start of one."""


class _Edit(NamedTuple):
    start: int
    end: int
    side: int
    new: Sequence[_Unit]


def three_way(base: str, ours: str, theirs: str) -> list[Region]:
    """The merged text, in order. Joining either side of the regions gives a whole text."""
    if base == ours or theirs in (base, ours):
        text = theirs if base == ours else ours
        return [Region(base, text, text)]
    base, ours = _with_moved_edits(base, ours, theirs)
    base, theirs = _with_moved_edits(base, theirs, ours)
    old, regions, done = _units(base), list[Region](), 0
    last = "\n"

    def add(*forms: Sequence[_Unit]) -> None:
        nonlocal last
        was, one, other = (_joined(form, last) for form in forms)
        if one != other and (both := _by_words(was, one, other)) is not None:
            one = other = both
        regions.append(Region(was, one, other))
        last = (one or other or last)[-1]

    for group in _groups([*_edits(old, _units(ours), 0), *_edits(old, _units(theirs), 1)]):
        start, end = group[0].start, max(edit.end for edit in group)
        only_cuts = len(group) > 1 and not any(edit.new for edit in group)
        if (
            only_cuts
            and start > done
            and all("\n" in it.text for it in (old[start - 1], *old[end : end + 1]))
        ):
            start -= 1
        add(*[old[done:start]] * 3)
        one, other = (_applied(old, start, end, group, side) for side in (0, 1))
        if len(group) == 1 or only_cuts:
            add(old[start:end], *[group[0].new] * 2)
        elif start == end and ratio(_joined(one), _joined(other)) < _ALIKE:
            add([], *[[*one, *other]] * 2)
        else:
            add(old[start:end], one, other)
        done = end
    add(*[old[done:]] * 3)
    return regions


def _with_moved_edits(base: str, mover: str, editor: str) -> tuple[str, str]:
    """The base and the mover's text, with the editor's changes to sentences that were moved."""
    old = _units(base)
    moved = {unit.text for it in _edits(old, _units(mover), 0) for unit in it.new}
    for edit in _edits(old, _units(editor), 1):
        units = old[edit.start : edit.end]
        was, now = _joined(units).strip(), _joined(edit.new).strip()
        is_moved = all(unit.text in moved for unit in units if unit.text.strip())
        if was and is_moved and base.count(was) == mover.count(was) == 1:
            base, mover = _replaced(base, was, now), _replaced(mover, was, now)
    return base, mover


def _replaced(text: str, old: str, new: str) -> str:
    """The text with new words for the old. If they are only cut, one gap is left for two."""
    before, _, after = text.partition(old)
    if new:
        return before + new + after
    left, right = before.rstrip(), after.lstrip()
    gaps = before[len(left) :], after.removesuffix(right)
    return left + (max(gaps, key=len) if left and right else gaps[bool(left)]) + right


def _units(text: str) -> list[_Unit]:
    units = []
    for part in _LINE_END.split(text):
        space = None
        for sentence in [part] if "\n" in part else sentences(part):
            words = sentence.rstrip(" ")
            units.append(_Unit(words, space))
            space = sentence[len(words) :]
    return units


def _joined(units: Sequence[_Unit], last: str = "\n") -> str:
    """The units as they read after the character `last`."""
    written = []
    for text, space in units:
        if last != "\n" and "\n" not in text:
            written.append(" " * text[:1].isascii() if space is None else space)
        written.append(text)
        last = text[-1:]
    return "".join(written)


def _edits(old: list[_Unit], new: list[_Unit], side: int) -> Iterator[_Edit]:
    """The changes, with each reworded sentence as one of its own."""
    was, now = ([unit.text for unit in units] for units in (old, new))

    def trimmed(start: int, end: int, first: int, last: int) -> Iterator[_Edit]:
        while start < end and first < last and was[start] == now[first]:
            start, first = start + 1, first + 1
        while start < end and first < last and was[end - 1] == now[last - 1]:
            end, last = end - 1, last - 1
        if start < end or first < last:
            yield _Edit(start, end, side, new[first:last])

    for step, start, end, first, last in SequenceMatcher(str.isspace, was, now).get_opcodes():
        for n in range(start, end) if step == "replace" else ():
            ahead = now[first : min(last, first + _LOOK_AHEAD)]
            found = process.extractOne(was[n], ahead, scorer=ratio, score_cutoff=_ALIKE)
            if found and was[n].strip():
                match = first + found[2]
                yield from trimmed(start, n, first, match)
                yield from trimmed(n, n + 1, match, match + 1)
                start, first = n + 1, match + 1
        yield from trimmed(start, end, first, last)


def _groups(edits: list[_Edit]) -> list[list[_Edit]]:
    """The edits in order, with those together that overlap or that insert at one place."""
    groups: list[list[_Edit]] = []
    reach = 0
    for edit in sorted(edits, key=lambda it: it[:3]):
        if groups and (edit.start < reach or groups[-1][0].start == edit.end):
            groups[-1].append(edit)
        else:
            groups.append([edit])
        reach = max(reach, edit.end)
    return groups


def _applied(old: list[_Unit], start: int, end: int, edits: list[_Edit], side: int) -> list[_Unit]:
    units: list[_Unit] = []
    for edit in edits:
        if edit.side == side:
            units += [*old[start : edit.start], *edit.new]
            start = edit.end
    return units + old[start:end]


def _by_words(base: str, ours: str, theirs: str) -> str | None:
    """Both edits of a sentence, or None if they touch the same or neighbouring words."""
    if min(ratio(base, ours), ratio(base, theirs)) < _ALIKE:
        return None
    old = _WORD.findall(base)
    changes = {
        (start, end, "".join(new[first:last]))
        for new in (_WORD.findall(ours), _WORD.findall(theirs))
        for step, start, end, first, last in SequenceMatcher(str.isspace, old, new).get_opcodes()
        if step != "equal"
    }
    written, done = "", 0
    for number, (start, end, words) in enumerate(sorted(changes)):
        between = "".join(old[done:start])
        if number and not between.strip():
            return None
        written, done = written + between + words, end
    return written + "".join(old[done:])
