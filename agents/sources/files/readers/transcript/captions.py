"""Cues that have a start and an end: WebVTT, SRT, SBV and what Whisper prints.

webvtt-py is not used: it refuses a file with no header, and drops a broken cue without a word.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from agents.sources.files.readers.transcript.cues import Cue, ends_sentence, seconds
from agents.sources.files.readers.transcript.markup import WORD_TIME, without_tags

FLASH_SECONDS = 0.1
"""A cue this short only redraws the screen."""
LONGEST_SAMPLE = 4
"""So few cues in a block of code are an example of the format."""
TALLEST_ROLL = 4

_TIME = r"(?:\d{1,3}(?::\d{1,2}){1,2}(?:[.,:]\d{1,3})?|\d{1,6}\.\d{1,3}(?=s))"
_TIMING = re.compile(
    rf"""(?P<bracket>\[)? (?P<start>{_TIME})s? (?: \s*+(?:[-–—]{{1,3}}\ ?(?:>|&gt;)|→)\s*+
                                             | (?<=\.\d{{3}}), ) (?P<end>{_TIME})s? (?![\w:.])
        (?(bracket) \] | (?:\s++(?:align|line|position|size|vertical|region|[XY][12]):\S*+)*+ )
        \s*+ (?P<text>.*)""",
    re.VERBOSE,
)
_BROKEN_TIMING = re.compile(r"[\w:.,?-]{0,12}\d:[\w:.,?]{0,12}+\s*+-+>|\d\d:\d\d:\d\d[.,]\d")
_FRACTION = re.compile(r"[.,]\d")
_ID = re.compile(r'\d{1,9}(?: "(?P<speaker>.*)" \(\d+\))?|[\da-f]{8}-[\da-f-]{27}\S*')
_NOT_SHOWN = re.compile(r"\ufeff?WEBVTT\b|NOTE(?:\s|$)|(?:STYLE|REGION)$|(?:Kind|Language): \S+$")


class Untimed(NamedTuple):
    """Lines that belong to no cue."""

    numbers: range
    text: str


@dataclass
class _Caption:
    start: float
    end: float
    speaker: str
    lines: list[str] = field(default_factory=list)
    spaced: bool = False
    """Whether a blank line follows each of its lines, as when it is pasted into Word."""


def are_captions(lines: Sequence[str]) -> bool:
    """Whether a text has cues. A timetable's "09:00 --> 10:30" has no fractions of a second."""
    timings = (_TIMING.match(line.strip()) for line in lines)
    count = sum(bool(it and _FRACTION.search(it["start"])) for it in timings)
    return count > (LONGEST_SAMPLE if any(line.startswith("```") for line in lines) else 0)


def read_captions(lines: Sequence[str]) -> list[Cue | Untimed]:
    parts = list(_parts(lines))
    _drop_repeats([part for part in parts if isinstance(part, _Caption)])
    return [Cue(it.lines, it.speaker) if isinstance(it, _Caption) else it for it in parts]


def _parts(written: Sequence[str]) -> Iterator[_Caption | Untimed]:
    lines = [line.strip() for line in written]
    timings = {n: found for n, line in enumerate(lines) if (found := _TIMING.match(line))}
    ids = _ids(lines, timings)
    skipped = set(ids.values())
    caption = None
    for block in _blocks(lines, timings, skipped):
        first = block.start
        if timing := timings.get(first):
            named = _ID.fullmatch(lines[ids[first]]) if first in ids else None
            speaker = (named and named["speaker"]) or ""
            caption = _Caption(seconds(timing["start"]), seconds(timing["end"]), speaker)
            caption.lines += filter(None, [timing["text"], *lines[first + 1 : block.stop]])
            caption.spaced = not caption.lines
            yield caption
        elif _NOT_SHOWN.match(lines[first]):
            continue
        elif caption and _goes_on(caption, lines[first : block.stop]):
            caption.lines += lines[first : block.stop]
        else:
            caption = None
            yield Untimed(range(first + 1, block.stop + 1), "\n".join(written[first : block.stop]))


def _ids(lines: Sequence[str], timings: dict[int, re.Match[str]]) -> dict[int, int]:
    """For each timing that has one, the line with its cue's number or name."""
    ids: dict[int, int] = {}
    for count, (n, timing) in enumerate(timings.items()):
        above = n - 1 if n and lines[n - 1] else n - 2
        if above < 0 or above in timings or timing["bracket"]:
            continue
        stands_apart = above == n - 1 and not (above and lines[above - 1])
        if _ID.fullmatch(lines[above]):
            # Where the first cue has no number, a number may be the last thing said.
            is_id = stands_apart or bool(ids) or not count
        else:
            may_have_name = count > 0 or lines[0].startswith("WEBVTT")
            is_id = stands_apart and may_have_name and not lines[above].startswith("#")
        if is_id:
            ids[n] = above
    return ids


def _blocks(
    lines: Sequence[str], timings: dict[int, re.Match[str]], skipped: set[int]
) -> Iterator[range]:
    """The runs of lines that a blank line or the start of a cue parts."""
    for filled, group in groupby(range(len(lines)), lambda n: bool(lines[n]) and n not in skipped):
        if filled:
            first, *rest = group
            starts = [n for n in rest if n in timings or _starts_broken_cue(lines, n, first)]
            yield from (range(*ends) for ends in pairwise([first, *starts, first + len(rest) + 1]))


def _starts_broken_cue(lines: Sequence[str], n: int, first: int) -> bool:
    return n > first + 1 and bool(_BROKEN_TIMING.match(lines[n]))


def _goes_on(caption: _Caption, block: Sequence[str]) -> bool:
    """Whether lines after a blank one are still the cue's."""
    if block[0].startswith(("# ", "## ", "```")) or any(map(_BROKEN_TIMING.match, block)):
        return False
    return caption.spaced or (block[0][0].islower() and not ends_sentence(caption.lines[-1]))


def _drop_repeats(captions: Sequence[_Caption]) -> None:
    """Drops the lines that rolling captions show again, and a cue that is written twice."""
    shown = [[without_tags(line) for line in each.lines] for each in captions]
    pairs = list(pairwise(zip(captions, shown, strict=True)))
    overlaps = [_overlap(before, now, caption) for (_, before), (caption, now) in pairs]
    rolled = [now[0] for n, now in zip(overlaps, shown[1:], strict=True) if 0 < n < len(now)]
    by_youtube = any(_is_flash(it) or WORD_TIME.search("".join(it.lines)) for it in captions)
    comparable = sum(bool(before and now) for (_, before), (_, now) in pairs)
    beyond_chance = by_youtube or len(rolled) > 1 or len("".join(rolled)) >= 20
    rolling = beyond_chance and 2 * sum(map(bool, overlaps)) >= comparable
    for ((last, before), (caption, now)), count in zip(pairs, overlaps, strict=True):
        same = (last.start, last.end, last.speaker) == (caption.start, caption.end, caption.speaker)
        if same and before == now:
            caption.lines = []
        elif rolling:
            caption.lines = caption.lines[count:]


def _overlap(before: list[str], now: list[str], caption: _Caption) -> int:
    """How many of a cue's first lines are the last ones of the cue before it."""
    has_news = (now[1:] and not _is_flash(caption)) or WORD_TIME.search("".join(caption.lines))
    most = min(len(now) - bool(has_news), TALLEST_ROLL)
    return next((n for n in range(most, 0, -1) if now[:n] == before[-n:]), 0)


def _is_flash(caption: _Caption) -> bool:
    return caption.end - caption.start < FLASH_SECONDS
