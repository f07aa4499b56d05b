"""Transcripts in which a turn has only its starting time, as Otter, Teams and Zoom write them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.sources.files.readers.transcript.cues import Cue, Part, seconds
from agents.sources.files.readers.transcript.names import are_names, is_name
from agents.sources.files.readers.transcript.recognition import Stamp, is_speech

_TIME = r"(?P<time>\d{1,3}(?::[0-5]\d){1,2}(?:\.\d{1,3})?)"
_ANY_TIME = re.compile(r"\d:[0-5]\d")
_UNTIL = r"(?: ?[-–] ?[\d:.]{4,12})?"
_NAME = r"(?P<name>[^\s\d:\[(|][^:\[\]]{0,59}?)"
_ON_ITS_OWN_LINE = (
    re.compile(rf"\[(?P<name>[^\[\]]{{1,60}})\] +{_TIME}"),
    re.compile(rf"(?:{_NAME}(?P<gap>:?\s++(?:[|•·–—-] )?|(?=[(\[（])))?[(\[（]?{_TIME}[)\]）]?:?"),
)
_WITH_WORDS = (
    re.compile(rf"[(\[]{_TIME}{_UNTIL}[)\]]:?\s*+(?:[–—-] )?(?P<text>.+)"),
    re.compile(rf"{_TIME}\s++(?:[|–—-] )?(?P<text>.+)"),
    re.compile(rf"{_NAME}:? ?[(\[（]{_TIME}[)\]）][:：]?\s*+(?P<text>.+)"),
    re.compile(rf"{_NAME}(?P<gap>\s\s++|\t){_TIME}\s++(?P<text>.+)"),
    re.compile(r"(?=.*?\[(?P<time>\d\d:\d\d:\d\d)\])(?P<text>.+)"),
)
_MARKDOWN = re.compile(r"^(?:#{1,6}|[-*]) |\\(?=[\[\]])|(?<=\d\])\([^\s()]*+\)| \{#[^{}]*+\}$")
_BOLD = re.compile(r"(?<![\w*])\*\*([^*]{1,80})\*\*")
_NOT_SAID = re.compile(
    r"#{1,6} |```|-{3,}$|Transcribed by |(?:Meeting|Transcription) ended after "
    r"|.{1,60} (?:(?:started|stopped) transcription|(?:joined|left) the meeting)$"
    r"|.{1,60}文字起こしを(?:開始|停止)しました$"
)


def read_stamped(lines: Sequence[str]) -> list[Part]:
    """The transcript's cues and the text around them, or nothing if this is no transcript."""
    timed = {n: _plain(it) for n, it in enumerate(lines) if _ANY_TIME.search(it)}
    found = (_stamps(timed, forms) for forms in (_ON_ITS_OWN_LINE, _WITH_WORDS))
    for stamps in sorted(found, key=len, reverse=True):
        if len(stamps := _with_names_above(_in_order(stamps), lines)) > 1:
            parts = list(_parts(stamps, lines))
            if is_speech(stamps, [part for part in parts if isinstance(part, Cue)]):
                return parts
    return []


def _plain(line: str) -> str:
    return _MARKDOWN.sub("", _BOLD.sub(r"\1", line.strip()))


def _stamps(timed: dict[int, str], forms: Sequence[re.Pattern[str]]) -> list[Stamp]:
    matches = {
        n: match.groupdict("")
        for n, line in timed.items()
        if (match := next(filter(None, (form.fullmatch(line) for form in forms)), None))
    }
    counts = Counter(found.get("name") for found in matches.values())
    stamps = []
    for n, found in matches.items():
        name, bracketed = found.get("name", ""), timed[n].startswith(f"[{found.get('name')}]")
        # "See you at 10:30" is said, and is no heading.
        set_off = bracketed or found.get("gap", "").startswith(("  ", "\t"))
        if not name or set_off or is_name(name) or (counts[name] > 1 and " " not in name):
            text = found.get("text", "")
            stamps.append(Stamp(range(n, n + 1), found["time"], name, text, bracketed))
    return stamps


def _in_order(stamps: list[Stamp]) -> list[Stamp]:
    """The stamps without the times in an introduction, and without a time that someone says."""
    times = [seconds(stamp.time) for stamp in stamps]
    opening = times[: len(times) // 2 + 1]
    first = opening.index(min(opening)) if opening else 0
    return [
        stamps[n]
        for n in range(first, len(stamps))
        if n in (first, len(stamps) - 1)
        or times[n - 1] > times[n + 1]
        or times[n - 1] <= times[n] <= times[n + 1]
        or stamps[n].speaker
        or stamps[n].text
    ]


def _with_names_above(stamps: list[Stamp], lines: Sequence[str]) -> list[Stamp]:
    """The stamps with their speakers, if each has a name on the line above it."""
    if not stamps or any(it.speaker or it.text or not it.lines.start for it in stamps):
        return stamps
    starts = (stamp.lines.start for stamp in stamps)
    above = [n - 1 if lines[n - 1].strip() else max(n - 2, 0) for n in starts]
    names = [lines[n].strip(" \t*") for n in above]
    if not are_names(names):
        return stamps
    return [
        stamp._replace(lines=range(n, stamp.lines.stop), speaker=name)
        for stamp, n, name in zip(stamps, above, names, strict=True)
    ]


def _parts(stamps: Sequence[Stamp], lines: Sequence[str]) -> Iterator[Part]:
    """The introduction, and then one cue for each stamp, with any text that is not said."""
    yield "\n".join(lines[: stamps[0].lines.start]).strip("\n")
    ends = [*(stamp.lines.start for stamp in stamps[1:]), len(lines)]
    has_paragraphs = False
    for stamp, end in zip(stamps, ends, strict=True):
        below = [stamp.text, *lines[stamp.lines.stop : end]]
        stop = next((n for n, it in enumerate(below) if _NOT_SAID.match(it.strip())), len(below))
        filled = [n for n in range(stop) if below[n].strip()]
        breaks = [n for before, n in pairwise(filled) if n > before + 1]
        # If no other turn has two paragraphs, what follows the last one is not part of it.
        if stamp is stamps[-1] and breaks and not has_paragraphs:
            stop = breaks[0]
        has_paragraphs = has_paragraphs or bool(breaks)
        yield Cue([_BOLD.sub(r"\1", below[n].strip()) for n in filled if n < stop], stamp.speaker)
        if stop < len(below):
            yield "\n".join(below[stop:]).strip("\n")
