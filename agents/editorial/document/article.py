"""An article is Markdown with citation markers, edited a section at a time."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt

_BLOCKS = MarkdownIt().disable(["inline", "html_block"])


@lru_cache(maxsize=32)
def sections(text: str) -> tuple[str, ...]:
    """The title with its lead, then each `##` section. Joined, they are the text again."""
    lines = text.split("\n")
    headings = [
        token.map[0]
        for token in _BLOCKS.parse(text.replace("\r", " "))
        if token.type == "heading_open" and token.tag == "h2" and not token.level and token.map
    ]
    bounds = sorted({0, *headings, len(lines)})
    parts = ["\n".join(lines[start:end]) for start, end in pairwise(bounds)]
    return (*(part + "\n" for part in parts[:-1]), parts[-1])


def edited(text: str, replacements: Mapping[int, str]) -> str:
    """The text with some sections replaced, and the others the same to the byte.

    A number past the last section adds one.
    """
    parts = list(sections(text))
    added = [new for number, new in sorted(replacements.items()) if number >= len(parts)]
    for number, part in enumerate(parts):
        new, last = replacements.get(number, part).strip("\n"), number == len(parts) - 1
        if last:
            new = "\n\n".join(filter(None, (each.strip("\n") for each in (new, *added))))
        if new != part.strip("\n"):
            parts[number] = new + ("\n" if last else "\n\n") if new.strip() else ""
    return "".join(parts)


def changed(text: str, since: str) -> list[int]:
    """The numbers of the sections that the earlier text does not have."""
    earlier = {part.strip() for part in sections(since)}
    return [number for number, part in enumerate(sections(text)) if part.strip() not in earlier]


def section_numbers(text: str) -> list[int]:
    """For each line, counted from 0, the section that it is in."""
    parts = sections(text)
    return [n for n, part in enumerate(parts) for _ in range(part.count("\n"))] + [len(parts) - 1]


def title(text: str) -> str:
    """The words of the first heading, or nothing."""
    for token, content in pairwise(_BLOCKS.parse(text)):
        if token.type == "heading_open":
            return content.content
    return ""
