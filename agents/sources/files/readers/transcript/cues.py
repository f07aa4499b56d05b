"""What every form of transcript is read into."""

import re
from typing import NamedTuple

_SENTENCE_END = re.compile(r"[.!?…。！？♪\])）][\"'”’」』]?$")


class Cue(NamedTuple):
    """What is said from one time stamp to the next."""

    lines: list[str]
    """The cue's lines, with any of WebVTT's tags still in them."""
    speaker: str = ""


Part = Cue | str
"""A string is text that nobody says, such as a heading."""


def seconds(time: str) -> float:
    """The seconds in 1:02:03,5 or 02:03."""
    fields = reversed(time.replace(",", ".").split(":")[:3])
    return sum(float(field) * 60.0**n for n, field in enumerate(fields))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-2:]))
