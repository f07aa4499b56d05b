"""The title, date and authors that a Markdown file states at its top, in YAML, TOML or JSON."""

from typing import NamedTuple

from agents.editorial.document.fields import split_fields
from agents.sources.files.labels import day_in_path, iso_day

_DATES = ("date", "published", "pubdate")
_PATHS = ("path", "permalink", "url", "slug")


class FrontMatter(NamedTuple):
    title: str = ""
    date: str = ""
    authors: str = ""


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """What the front matter states, and the text after it."""
    fields, body = split_fields(text)
    return _stated(fields), body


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
