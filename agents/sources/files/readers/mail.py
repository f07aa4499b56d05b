"""Not built yet."""

from agents.sources.files.readers import Reading, UnreadableError


def read_mail(content: bytes) -> Reading:
    raise UnreadableError("unsupported")
