"""Plain text and Markdown."""

from agents.sources.files.decoding import decoded
from agents.sources.files.front_matter import split_front_matter
from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import Reading


def read_text(content: bytes) -> Reading:
    return Reading(decoded(content).strip())


def read_markdown(content: bytes) -> Reading:
    stated, body = split_front_matter(decoded(content))
    text = prose(body)
    if text and stated.authors:
        text = f"By {stated.authors}\n\n{text}"
    return Reading(text, stated.title, stated.date)
