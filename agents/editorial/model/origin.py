"""Where a piece came from, if the team wrote it themselves."""

from agents.editorial.model.value import Value


class Origin(Value):
    """The team's own draft, which became version 1 as it was."""

    name: str
    """A file name, whose ending says which dialect of Markdown the text is in."""
    author: str
    crlf: bool = False
    """Their file has Windows line ends. The stored text has not, and the export has again."""
    converted: bool = False
    """It was not sent as Markdown, so its author has yet to see it in this form."""
    checked: bool = False
    """They asked for a check. Otherwise its links are not read, and their own facts stand."""
    reviewed: bool = False
    """They asked for the reviewer's opinion."""
