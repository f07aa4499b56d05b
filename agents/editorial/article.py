"""An article is Markdown with citation markers, edited a section at a time."""

from collections.abc import Mapping
from itertools import pairwise

from markdown_it import MarkdownIt

_BLOCKS = MarkdownIt().disable(["inline", "html_block"])


def sections(text: str) -> list[str]:
    """The title with its lead, then each `##` section. Joined, they are the text again."""
    lines = text.split("\n")
    headings = [
        token.map[0]
        for token in _BLOCKS.parse(text.replace("\r", " "))
        if token.type == "heading_open" and token.tag == "h2" and not token.level and token.map
    ]
    bounds = sorted({0, *headings, len(lines)})
    parts = ["\n".join(lines[start:end]) for start, end in pairwise(bounds)]
    return [part + "\n" for part in parts[:-1]] + parts[-1:]


def edited(text: str, replacements: Mapping[int, str]) -> str:
    """The text with some sections replaced, and the others the same to the byte."""
    parts = sections(text)
    for number, part in enumerate(parts):
        new = replacements.get(number, part).strip("\n")
        if new != part.strip("\n"):
            ending = "\n" if number == len(parts) - 1 else "\n\n"
            parts[number] = new + ending if new.strip() else ""
    return "".join(parts)


def title(text: str) -> str:
    """The words of the first heading, or nothing."""
    for token, content in pairwise(_BLOCKS.parse(text)):
        if token.type == "heading_open":
            return content.content
    return ""
