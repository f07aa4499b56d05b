"""Plain text and Markdown."""

from agents.editorial.document.dialect import Dialect
from agents.editorial.document.front_matter.fields import entries_of, split_fields
from agents.sources.files.decoding import decoded
from agents.sources.files.labels import day_in_path, day_of
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import Reading
from agents.sources.files.readers.transcript import as_transcript

_DATES = ("date", "published", "pubdate", "publishdate", "pubdatetime")
_PATHS = ("path", "permalink", "url", "slug")


def read_text(content: bytes) -> Reading:
    return Reading(as_transcript(decoded(content).strip()))


def read_mdx(content: bytes) -> Reading:
    return read_markdown(content, Dialect.MDX)


def read_markdown(content: bytes, dialect: Dialect = Dialect.SITE) -> Reading:
    fields, body = split_fields(decoded(content))
    stated = {name.lower(): ", ".join(entries_of(value)) for name, value in fields.items()}
    text = prose(as_transcript(body), dialect)
    if text and (authors := stated.get("authors") or stated.get("author")):
        text = f"By {authors}\n\n{text}"
    days = [day_of(stated.get(name, "")) for name in _DATES]
    days += [day_in_path(stated.get(name, "")) for name in _PATHS]
    return Reading(text, stated.get("title", ""), next(filter(None, days), ""))
