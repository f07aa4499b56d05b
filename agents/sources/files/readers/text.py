"""Plain text and Markdown."""

import re

import yaml

from agents.sources.files.prose import prose
from agents.sources.files.readers import Reading, UnreadableError

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,10000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def decoded(content: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup
    if text is None or "\0" in text:
        raise UnreadableError("not_text")
    return "\n".join(text.splitlines())


def read_text(content: bytes) -> Reading:
    return Reading(decoded(content).strip())


def read_markdown(content: bytes) -> Reading:
    text = decoded(content)
    if (block := _FRONT_MATTER.match(text)) and (fields := _fields(block[1])):
        named = {name: value for name, value in fields.items() if isinstance(value, str)}
        return Reading(prose(text[block.end() :]), named.get("title", ""), named.get("date", ""))
    return Reading(prose(text))


def _fields(front_matter: str) -> dict[str, object]:
    """The front matter's fields, or none if the block is only prose between two rules."""
    try:
        fields = yaml.load(front_matter, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # A colon in an unquoted title is a common slip, and the block is still front matter.
        fields = dict(re.findall(r"^([a-z_]+): *(.*)", front_matter, re.MULTILINE))
    return fields if isinstance(fields, dict) else {}
