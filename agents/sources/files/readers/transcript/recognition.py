"""Tells a transcript from an agenda, a timetable, a log or a race result, whose times are facts.

In doubt the text is no transcript: a stamp that stays does less harm than a fact that goes.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from agents.editorial.checks.text.wording import length, words
from agents.sources.files.readers.transcript.cues import Cue, ends_sentence, seconds
from agents.sources.files.readers.transcript.markup import without_tags
from agents.sources.files.readers.transcript.names import LABEL, is_name

SAMPLE = 200
"""How many cues are looked at."""
SPEAKING_PACE = 0.6
"""The fewest words a second that pass for speech. People say about 2.5, and then pause."""

_PERSONAL = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|us|me|[Yy]eah|[Yy]es|[Tt]hanks?|[Hh]ello|[Uu][mh])\b"
    r"|\b(?:[Ii]t|[Tt]hat|[Ll]et)['’]s\b|[?？](?!\w)|です|でした|ます|ました|ません|けど|私"
)
_LOG_LEVEL = re.compile(r"\W*(?:INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|FATAL|NOTICE|CRITICAL)\b")
_UNFINISHED_JAPANESE = tuple("はがをにのでとても、")


class Stamp(NamedTuple):
    lines: range
    time: str
    speaker: str
    text: str
    """The words on the same line."""
    by_zoom: bool
    """Whether it reads `[Name] 10:02:33`, with the time of day."""


def is_speech(stamps: Sequence[Stamp], cues: Sequence[Cue]) -> bool:
    stamps, cues = stamps[:SAMPLE], cues[:SAMPLE]
    texts = [without_tags(" ".join(cue.lines)) for cue in cues]
    gaps = [b - a for a, b in pairwise(seconds(stamp.time) for stamp in stamps)]
    if (
        _share(gap >= 0 for gap in gaps) < 0.9
        or _share(map(bool, texts)) < 0.7
        or any(_LOG_LEVEL.match(it.speaker or it.text) for it in stamps)
    ):
        return False
    lengths = [length(words(text)) for text in texts]
    pace = median(count / max(gap, 1) for count, gap in zip(lengths, gaps, strict=False))
    personal = _share(bool(_PERSONAL.search(text)) for text in texts) >= 0.25
    in_sentences = _share(map(ends_sentence, texts)) >= 0.6 and median(lengths) >= 5
    runs_on = _share(_runs_on(*pair) for pair in pairwise(texts)) >= 0.3 and median(lengths) >= 3
    from_zero = int(stamps[0].time.partition(":")[0]) == 0
    has_hours = stamps[0].time.count(":") == 2
    own_lines = not any(stamp.text for stamp in stamps)
    scheduled = all(re.fullmatch(r"\d+:\d[05]", stamp.time) for stamp in stamps)

    if _share(map(_is_named, cues, texts)) >= 0.5:
        if from_zero or stamps[0].by_zoom:
            if personal:
                return pace >= 0.02
            return (in_sentences or runs_on) and pace >= 0.1 and (own_lines or not scheduled)
        # "14:02 Ana: We rolled back" is as likely to be a timeline.
        return personal and pace >= SPEAKING_PACE and (has_hours or (own_lines and not scheduled))
    if pace < SPEAKING_PACE:
        return False
    if not from_zero:
        return personal and runs_on and own_lines and not scheduled
    prose = in_sentences or runs_on
    return (personal or prose) if own_lines else (personal and prose)


def _share(answers: Iterable[bool]) -> float:
    every = list(answers)
    return sum(every) / len(every)


def _is_named(cue: Cue, text: str) -> bool:
    return bool(cue.speaker or ((found := LABEL.match(text)) and is_name(found["name"])))


def _runs_on(text: str, following: str) -> bool:
    """Whether a sentence goes on past a time stamp."""
    if found := LABEL.match(following):
        following = following[found.end() :]
    unfinished = following[:1].islower() and not ends_sentence(text)
    return unfinished or text.endswith(_UNFINISHED_JAPANESE)
