"""Whose Markdown a text is, which decides what counts as syntax in it."""

from enum import Enum, auto


class Dialect(Enum):
    DESK = auto()
    """The desk's own. Slack and the exports show site syntax as text, so it is checked as text."""
    WORD = auto()
    """A person's Word file. It has no site syntax, and numbers its sources as people do."""
    SITE = auto()
    """A person's Markdown, read as a site generator would publish it."""
    MDX = auto()
    """A site's Markdown in which braces hold expressions and indented text is never code."""
