"""Plain text and Markdown."""

from agents.editorial.document.dialect import Dialect
from agents.editorial.document.front_matter.fields import split_fields
from agents.sources.files.decoding import decoded
from agents.sources.files.labels import day_in_path, iso_day
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import Reading
from agents.sources.files.readers.transcript import as_transcript

_DATES = ("date", "published", "pubdate")
_PATHS = ("path", "permalink", "url", "slug")


def read_text(content: bytes) -> Reading:
    return Reading(as_transcript(decoded(content).strip()))


def read_mdx(content: bytes) -> Reading:
    return read_markdown(content, Dialect.MDX)


def read_markdown(content: bytes, dialect: Dialect = Dialect.SITE) -> Reading:
    fields, body = split_fields(decoded(content))
    stated = {name.lower(): _words(value) for name, value in fields.items()}
    text = prose(as_transcript(body), dialect)
    if text and (authors := stated.get("authors") or stated.get("author")):
        text = f"By {authors}\n\n{text}"
    days = [iso_day(stated.get(name, "")) for name in _DATES]
    days += [day_in_path(stated.get(name, "")) for name in _PATHS]
    return Reading(text, stated.get("title", ""), next(filter(None, days), ""))


def _words(value: object) -> str:
    """A field as one line. A list is joined, and an entry with fields gives its name."""
    # Going no deeper keeps YAML's aliases from multiplying.
    entries = value if isinstance(value, list) else [value]
    names = (entry.get("name", "") if isinstance(entry, dict) else entry for entry in entries)
    words = dict.fromkeys(str(name) for name in names if not isinstance(name, list | dict))
    return " ".join(", ".join(filter(None, words)).split())
