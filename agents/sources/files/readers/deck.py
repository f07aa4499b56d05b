"""Not built yet."""

from agents.sources.files.readers import Reading, UnreadableError


def read_deck(content: bytes) -> Reading:
    raise UnreadableError("unsupported")
