"""Where a piece came from, if the team wrote it themselves."""

from agents.editorial.model.value import Value


class Origin(Value):
    """The team's own draft, which became version 1 as it was."""

    name: str
    """A file name, whose ending says which dialect of Markdown the text is in."""
    author: str
    crlf: bool = False
    """The author's file has Windows line ends.

    The stored text has none; the export restores them.
    """
    converted: bool = False
    """The draft was converted to Markdown, so its author has yet to see it in this form."""
    checked: bool = False
    """The author asked for a check. Otherwise links are not read, and the author's facts stand."""
    reviewed: bool = False
    """The author asked for the reviewer's opinion."""
