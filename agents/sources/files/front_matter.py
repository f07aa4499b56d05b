"""The title, date and authors that a Markdown file states at its top, in YAML, TOML or JSON."""

import json
import re
import tomllib
from typing import NamedTuple

import yaml

from agents.sources.files.labels import day_in_path, iso_day

_YAML = re.compile(r"\s*---[ \t]*\n(.{0,10000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n(.{0,10000}?)\n\+\+\+[ \t]*(?:\n|\Z)", re.DOTALL)
_JSON = re.compile(r"\s*(\{[ \t]*\n.{0,10000}?\n\})[ \t]*(?:\n|\Z)", re.DOTALL)
_DATES = ("date", "published", "pubdate")
_PATHS = ("path", "permalink", "url", "slug")


class FrontMatter(NamedTuple):
    title: str = ""
    date: str = ""
    authors: str = ""


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """What the front matter states, and the text after it."""
    for pattern, read in ((_YAML, _yaml_fields), (_TOML, _toml_fields), (_JSON, _json_fields)):
        if (block := pattern.match(text)) and (fields := read(block[1])):
            return _stated(fields), text[block.end() :]
    return FrontMatter(), text


def _stated(fields: dict[str, object]) -> FrontMatter:
    named = {name.lower(): _words(value) for name, value in fields.items()}
    days = [iso_day(named.get(name, "")) for name in _DATES]
    days += [day_in_path(named.get(name, "")) for name in _PATHS]
    authors = named.get("authors") or named.get("author", "")
    return FrontMatter(named.get("title", ""), next(filter(None, days), ""), authors)


def _words(value: object) -> str:
    """A field as one line. A list is joined, and an entry with fields gives its name."""
    # Going no deeper keeps YAML's aliases from multiplying.
    entries = value if isinstance(value, list) else [value]
    names = (entry.get("name", "") if isinstance(entry, dict) else entry for entry in entries)
    words = dict.fromkeys(str(name) for name in names if not isinstance(name, list | dict))
    return " ".join(", ".join(filter(None, words)).split())


def _yaml_fields(block: str) -> dict[str, object]:
    """The fields, or none if the block is only prose between two rules."""
    try:
        fields = yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # A colon in an unquoted title is a common slip, and the block is still front matter.
        fields = dict(re.findall(r"^([a-z_]+): *(.*)", block, re.MULTILINE))
    return fields if isinstance(fields, dict) else {}


def _json_fields(block: str) -> dict[str, object]:
    try:
        return dict(json.loads(block))
    except (ValueError, RecursionError):
        return {}


def _toml_fields(block: str) -> dict[str, object]:
    try:
        return tomllib.loads(block)
    except (ValueError, RecursionError):
        slipped = re.findall(r"^([a-z_]+) *= *(.*)", block, re.MULTILINE)
        return {name: value.strip("[]\"' ") for name, value in slipped}
