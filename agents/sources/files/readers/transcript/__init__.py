"""Transcripts and subtitles, as paragraphs that name their speakers and hold no time stamps."""

from agents.sources.files.decoding import decoded
from agents.sources.files.readers import Reading, UnreadableError
from agents.sources.files.readers.omissions import listed, omissions
from agents.sources.files.readers.transcript.captions import Untimed, are_captions, read_captions
from agents.sources.files.readers.transcript.speech import paragraphs
from agents.sources.files.readers.transcript.stamps import read_stamped


def read_transcript(content: bytes) -> Reading:
    text = decoded(content)
    lines = text.split("\n")
    parts = read_captions(lines)
    untimed = [part for part in parts if isinstance(part, Untimed)]
    if untimed and len(untimed) == len(parts):
        if stamped := read_stamped(lines):
            return Reading(paragraphs(stamped))
        raise UnreadableError("damaged")
    numbers = [n for part in untimed for n in part.numbers]
    said = paragraphs(["" if isinstance(part, Untimed) else part for part in parts])
    return Reading(said, omissions=omissions(cues=listed(numbers)))


def as_transcript(text: str) -> str:
    """A transcript without its time stamps, with what stands around it. Other text is unchanged."""
    lines = text.split("\n")
    if are_captions(lines):
        parts = read_captions(lines)
        return paragraphs([it.text if isinstance(it, Untimed) else it for it in parts])
    stamped = read_stamped(lines)
    return paragraphs(stamped) if stamped else text
