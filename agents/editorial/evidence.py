"""Sources, and the passages of them that claims cite."""

from agents.editorial.value import Value, fingerprint


class Source(Value):
    address: str
    """A web page's URL, or a file's name within its folder. Never a path on the server."""
    title: str
    url: str | None = None
    """Set only for a web page that we read: nothing else may become a link."""


class Page(Value):
    source: Source
    text: str


class Passage(Value):
    source: Source
    text: str

    @property
    def id(self) -> str:
        """Short enough for a model to copy, and the same whichever worker found the passage."""
        return fingerprint(self.source.address, self.text, length=7)
