"""An article is Markdown with citation markers, edited a section at a time."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

from agents.editorial.document.front_matter.fields import stated_title
from agents.editorial.document.tree import Document, parse

Grain = Literal["section", "block"]
"""What is numbered and replaced whole. With `block`, each paragraph, heading, list or piece of code
is a section of its own, and so is the front matter."""


def sections(text: str, grain: Grain = "section") -> tuple[str, ...]:
    """The title with its lead, then each `##` section. Joined, they are the text again.

    Front matter is no section of its own: it stands at the top of the first.
    """
    document = parse(text)
    bounds = pairwise([0, *_later_starts(document, grain), len(document.lines)])
    return tuple(document.source(range(*lines)) for lines in bounds)


def edited(text: str, replacements: Mapping[int, str], grain: Grain = "section") -> str:
    """The text with some sections replaced. The others and the front matter keep their bytes.

    A number past the last section adds one.
    """
    parts = list(sections(text, grain))
    if grain == "section" and (front_matter := parse(text).front_matter) and 0 in replacements:
        body = parse(replacements[0]).body.strip("\r\n")
        same = body == parts[0].removeprefix(front_matter).strip("\r\n")
        first = parts[0] if same else front_matter.rstrip("\r\n") + f"\n\n{body}"
        replacements = {**replacements, 0: first}
    added = [new for number, new in sorted(replacements.items()) if number >= len(parts)]
    for number, part in enumerate(parts):
        new, last = replacements.get(number, part).strip("\r\n"), number == len(parts) - 1
        if last:
            new = "\n\n".join(filter(None, (each.strip("\r\n") for each in (new, *added))))
        if new == part.strip("\r\n"):
            continue
        gap = "\n" if last else "\n\n"
        if grain == "block" and _kinds(new) == _kinds(part):
            gap = part[len(part.rstrip("\r\n")) :]
        parts[number] = new + gap if new.strip() else ""
    return "".join(parts)


def changed(text: str, since: str, grain: Grain = "section") -> list[int]:
    """The numbers of the sections that the earlier text does not have."""
    earlier = {part.strip() for part in sections(since, grain)}
    return [n for n, part in enumerate(sections(text, grain)) if part.strip() not in earlier]


def section_numbers(text: str, grain: Grain = "section") -> list[int]:
    """For each line, counted from 0, the section that it is in."""
    document = parse(text)
    starts = _later_starts(document, grain)
    return [bisect_right(starts, line) for line in range(len(document.lines) + 1)]


def title(text: str) -> str:
    """The Markdown of the first heading, or nothing."""
    return next((heading.text for heading in parse(text).of_kind("heading")), "")


def unheaded_title(text: str) -> str:
    """The front matter's title, unless the text opens with a `#` heading in its place."""
    opening = parse(text).opening()
    return "" if opening and opening.tag == "h1" else stated_title(text)


def _kinds(text: str) -> list[str]:
    return [block.kind for block in parse(text).blocks]


def _later_starts(document: Document, grain: Grain) -> list[int]:
    """The line at which each section after the first starts."""
    if grain == "block":
        return sorted({block.lines.start for block in document.blocks})[1:]
    blocks = document.blocks[2:] if document.front_matter else document.blocks
    return [block.lines.start for block in blocks if block.tag == "h2" and block.lines.start]
