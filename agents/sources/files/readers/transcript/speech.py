"""Joins cues into paragraphs, each of which opens with its speaker's name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agents.editorial.characters import WIDE
from agents.editorial.document.sentences import sentences
from agents.sources.files.readers.transcript.cues import Cue, Part, ends_sentence
from agents.sources.files.readers.transcript.markup import voices
from agents.sources.files.readers.transcript.names import (
    BRACKETED,
    LABEL,
    are_names,
    is_name,
    is_sound,
)

LONGEST_PARAGRAPH = 1100
"""With the name, a paragraph then fits in one passage."""
NEARLY_ALL = 0.8
SOMEONE_ELSE = "— "
"""Opens a turn whose speaker is not named."""

_NEW_TURN = re.compile(r">{2,3}\s*|＞＞|≫|[-–—](?: +(?![a-z])|(?=[A-Z\[(\"“¿¡ぁ-鿿]))")
_TURN_WITHIN_LINE = re.compile(r" (?=>> )")
_WRAP_IN_JAPANESE = re.compile(rf"(?<={WIDE})\n|\n(?={WIDE})")
# With one space, 12 and 340 would read as 12 340.
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\n(?=\d)(?!000)")


@dataclass
class _Turn:
    speaker: str
    opening: str = ""
    lines: list[str] = field(default_factory=list)


def paragraphs(parts: Sequence[Part]) -> str:
    turns = _turns(_by_voice(parts))
    written = (it for turn in turns for it in ([turn] if isinstance(turn, str) else _written(turn)))
    return "\n\n".join(filter(None, written))


def _by_voice(parts: Sequence[Part]) -> list[Part]:
    """The parts with a cue for each voice, in plain text."""
    plain: list[Part] = []
    for part in parts:
        if isinstance(part, str):
            plain.append(part)
        else:
            plain += (Cue(lines, name or part.speaker) for name, lines in voices(part.lines))
    cues = [part for part in plain if isinstance(part, Cue)]
    if all(it.lines[1:] and not it.speaker for it in cues):
        firsts = [cue.lines[0] for cue in cues]
        if firsts[1:] and are_names(firsts) and not any(map(LABEL.match, firsts)):
            return [it if isinstance(it, str) else Cue(it.lines[1:], it.lines[0]) for it in plain]
    return plain


class _Labels:
    """Finds the names that open lines, by how the whole transcript names its speakers."""

    def __init__(self, cues: Sequence[Cue]) -> None:
        lines = (line for cue in cues if not cue.speaker for line in cue.lines)
        self._counts = Counter(it["name"] for line in lines if (it := LABEL.match(line)))
        self._several = sum(count for name, count in self._counts.items() if is_name(name)) > 1
        named = sum(bool(cue.speaker or LABEL.match(cue.lines[0])) for cue in cues)
        self.on_every_cue = named > 1 and named >= NEARLY_ALL * len(cues)

    def split(self, line: str, *, opens_cue: bool, opens_turn: bool) -> tuple[str, str]:
        """The speaker whom the line names, if any, and the rest of it."""
        if found := LABEL.match(line):
            name = found["name"]
            expected = self.on_every_cue and (opens_cue or self._counts[name] > 1)
            if expected or (is_name(name) and (self._several or opens_turn or name.isupper())):
                return name, line[found.end() :]
        if (found := BRACKETED.match(line)) and is_name(name := found["name"].strip()):
            rest = line[found.end() :]
            # Round brackets also hold an aside in the middle of a sentence.
            if not is_sound(name) and (line[0] != "(" or not rest or opens_turn):
                return name, rest
        return "", line


def _turns(parts: Sequence[Part]) -> Iterator[_Turn | str]:
    labels = _Labels([part for part in parts if isinstance(part, Cue)])
    turn = _Turn("")
    for part in parts:
        if isinstance(part, str):
            yield from (turn, part)
            turn = _Turn("")
            continue
        lines = [it for line in part.lines for it in _TURN_WITHIN_LINE.split(line)]
        for n, line in enumerate(lines):
            speaker, mark = part.speaker, None if part.speaker else _NEW_TURN.match(line)
            if not speaker:
                opens = bool(mark) or not (turn.lines or turn.speaker)
                said = line[mark.end() if mark else 0 :]
                speaker, line = labels.split(said, opens_cue=not n, opens_turn=opens)
                if speaker and not line and n == len(lines) - 1 and BRACKETED.match(said):
                    speaker, line = "", said
            # Where each cue is named, one that is not is an unknown speaker's.
            unknown = labels.on_every_cue and not n and turn.speaker and _is_finished(turn)
            if speaker != turn.speaker if speaker else mark or unknown:
                yield turn
                turn = _Turn(speaker, SOMEONE_ELSE)
            turn.lines += filter(None, [line])
    yield turn


def _is_finished(turn: _Turn) -> bool:
    return bool(turn.lines) and ends_sentence(turn.lines[-1])


def _written(turn: _Turn) -> Iterator[str]:
    """A turn as paragraphs, cut between sentences."""
    text = _BETWEEN_NUMBERS.sub("  ", "\n".join(turn.lines))
    text = _WRAP_IN_JAPANESE.sub("", text).replace("\n", " ")
    cut = [""]
    for sentence in sentences(text) if len(text) > LONGEST_PARAGRAPH else [text]:
        if cut[-1] and len(cut[-1]) + len(sentence) > LONGEST_PARAGRAPH:
            cut.append("")
        cut[-1] += sentence
    for n, paragraph in enumerate(filter(None, cut)):
        # Subtitles open a song with #, which would pass for a heading.
        unnamed = SOMEONE_ELSE if paragraph[0] == "#" else "" if n else turn.opening
        yield (f"{turn.speaker}: " if turn.speaker else unnamed) + paragraph.rstrip()
