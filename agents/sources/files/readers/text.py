"""Plain text and Markdown."""

from agents.editorial.document.dialect import Dialect
from agents.sources.files.decoding import decoded
from agents.sources.files.front_matter import split_front_matter
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import Reading
from agents.sources.files.readers.transcript import as_transcript


def read_text(content: bytes) -> Reading:
    return Reading(as_transcript(decoded(content).strip()))


def read_mdx(content: bytes) -> Reading:
    return read_markdown(content, Dialect.MDX)


def read_markdown(content: bytes, dialect: Dialect = Dialect.SITE) -> Reading:
    stated, body = split_front_matter(decoded(content))
    text = prose(as_transcript(body), dialect)
    if text and stated.authors:
        text = f"By {stated.authors}\n\n{text}"
    return Reading(text, stated.title, stated.date)
