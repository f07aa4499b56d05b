"""Gathers a page's characters into spans."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import count, groupby, pairwise

from agents.sources.files.layout.marks import raised
from agents.sources.files.readers.pdf.page.characters import Characters, Setting
from agents.sources.files.readers.pdf.page.spaces import NOTHING, placed_apart, without_false_spaces
from agents.sources.files.readers.pdf.shapes import Box, Span, usual_size

SMALLEST_SIZE = 1.5
LONGEST_UPENDED_HEADER = 30

_Run = tuple[int, int, Setting]
"""Characters that are set alike: the first, the one after the last, and their setting."""
_DIGITS = "0123456789"
_LAST_DIGIT = re.compile("[0-9](?![0-9]|[.,][0-9]{3})")
_READING_AID = re.compile("[ぁ-ヿ ]+")


def spans_of(
    characters: Characters, page: Box, hidden: set[int], recognised: bool
) -> tuple[list[Span], list[str]]:
    """The spans, and the pieces of text that run in another direction."""
    spans, asides = list[Span](), list[str]()
    apart = set() if recognised or characters.vertical else set(placed_apart(characters))
    text = characters.text if recognised else _with_raised_glyphs(characters)
    text = without_false_spaces(characters, text, recognised)
    runs = _runs(characters, hidden, apart)
    for askew, group in groupby(runs, lambda run: _is_askew(characters, page, run)):
        if not askew:
            every = [_span(characters, text, *run, run[0] in apart) for run in group]
            spans += _without(hidden, every) if hidden else every
            continue
        shown = [run for run in group if run[0] not in hidden]
        for first, end, setting in _joined_askew(characters, shown):
            span = _span(characters, text, first, end, setting, True)
            span.y, span.spaced = min(characters.bottoms[first:end]), True
            inside = page.left + 50 < span.left < page.right - 50
            if setting.degrees == 90 and inside and len(span.text) <= LONGEST_UPENDED_HEADER:
                spans.append(span)
            else:
                asides.append(span.text)
    usual = usual_size(spans)
    if recognised:
        _level(spans, usual)
    _lift_drop_capitals(spans)
    spans = [it for it in spans if it.size > 0.6 * usual or not _READING_AID.fullmatch(it.text)]
    return spans, asides


def _is_askew(it: Characters, page: Box, run: _Run) -> bool:
    first, end, setting = run
    if not it.vertical:
        return setting.degrees > 10
    # The header and the footer of a vertical page run across it.
    margin, (x, y) = 0.1 * (page.right - page.left), it.middle(first)
    neighbours = map(it.middle, range(max(first - 1, 0), min(end + 1, len(it.places))))
    return not page.left + margin < x < page.right - margin and not any(
        abs(y2 - y) < setting.size / 2 and 0.3 < abs(x2 - x) / setting.size < 2
        for x2, y2 in neighbours
    )


def _without(hidden: set[int], spans: list[Span]) -> Iterator[Span]:
    """The spans that are seen. A hidden word leaves no gap that could pass for a table's."""
    gone = None
    for span in spans:
        is_hidden = span.order in hidden
        if gone and abs(span.left - gone.right) < span.size:
            span.left, span.order = gone.left, gone.order
            span.spaced, span.apart = True, span.text[0].isdecimal()
        gone = span if is_hidden else None
        if not is_hidden:
            yield span


def _runs(it: Characters, hidden: set[int], apart: set[int]) -> Iterator[_Run]:
    before = zip(count(1), it.lefts, it.rights, it.bottoms, it.tops, strict=False)
    after = zip(it.lefts[1:], it.rights[1:], it.bottoms[1:], it.tops[1:], strict=True)
    starts = {
        at
        for (at, left, right, bottom, top), (left2, right2, bottom2, top2) in zip(
            before, after, strict=False
        )
        if bottom != bottom2
        or top != top2
        or left2 - right > 0.38 * (top - bottom)
        or left - right2 > 0.38 * (top - bottom)
    }
    starts |= {0, len(it.places), *apart}
    starts |= {at for at in hidden if at - 1 not in hidden}
    starts |= {at + 1 for at in hidden if at + 1 not in hidden}
    settings: dict[tuple[float, float], Setting] = {}
    for first, end in pairwise(sorted(starts)):
        if (key := (it.bottoms[first], it.tops[first])) not in settings:
            settings[key] = it.setting(first)
        if settings[key].size >= SMALLEST_SIZE:
            yield first, end, settings[key]


def _span(it: Characters, text: str, first: int, end: int, setting: Setting, apart: bool) -> Span:
    start = it.places[first]
    written = text[start : it.places[end - 1] + 1]
    spaced = text[start - 1 : start].isspace() and (
        start - 1 not in it.inferred or text[start - 2 : start + 1 : 2].isalpha()
    )
    written = " ".join(written.replace(NOTHING, "").split())
    if not written.isascii():
        written = written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    left, right = min(it.lefts[first], it.lefts[end - 1]), max(it.rights[first], it.rights[end - 1])
    return Span(written, left, right, setting.y, setting.size, first, end, spaced, apart)


def _with_raised_glyphs(it: Characters) -> str:
    """The text, with ¹ for a 1 that stands on the baseline and that its font draws raised."""
    digits = [bisect_left(it.places, found.start()) for found in _LAST_DIGIT.finditer(it.text)]
    if it.vertical or not (digits := it.floating(digits)):
        return it.text
    letters = list(it.text)
    while digits:
        for at in digits:
            letters[it.places[at]] = raised(letters[it.places[at]])
        before = [at - 1 for at in digits if at and letters[it.places[at - 1]] in _DIGITS]
        digits = it.floating(before)
    return "".join(letters)


def _joined_askew(it: Characters, runs: list[_Run]) -> list[_Run]:
    """Text in another direction comes letter by letter. This joins those that are neighbours."""
    joined = runs[:1]
    for first, end, setting in runs[1:]:
        (x, y), (x2, y2) = it.middle(first - 1), it.middle(first)
        beside = setting.degrees == 90 and abs(x2 - x) > 0.7 * setting.size
        near = math.hypot(x2 - x, y2 - y) < 1.6 * setting.size
        if joined[-1][1] == first and near and not beside:
            first = joined.pop()[0]
        joined.append((first, end, setting))
    return joined


def _level(spans: list[Span], usual: float) -> None:
    """Evens out recognised text, in which sizes and baselines are only guesses."""
    for span in spans:
        span.size = usual if span.size < 1.5 * usual else span.size
    for before, span in pairwise(spans):
        if span.left > before.left and abs(span.y - before.y) < 0.5 * span.size:
            span.y = before.y


def _lift_drop_capitals(spans: list[Span]) -> None:
    for capital, rest in pairwise(spans):
        if (
            capital.size > 2 * rest.size
            and len(capital.text) == 1
            and capital.text.isupper()
            and rest.size / 2 < rest.y - capital.y < capital.size
            and abs(rest.left - capital.right) < rest.size
        ):
            capital.y, capital.size, capital.right = rest.y, rest.size, rest.left
