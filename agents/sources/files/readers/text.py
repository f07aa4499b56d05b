"""Plain text and Markdown."""

from agents.sources.files.front_matter import split_front_matter
from agents.sources.files.prose import prose
from agents.sources.files.readers import Reading, UnreadableError


def decoded(content: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup
    if text is None or "\0" in text:
        raise UnreadableError("not_text")
    return "\n".join(text.splitlines())


def read_text(content: bytes) -> Reading:
    return Reading(decoded(content).strip())


def read_markdown(content: bytes) -> Reading:
    stated, body = split_front_matter(decoded(content))
    text = prose(body)
    if text and stated.authors:
        text = f"By {stated.authors}\n\n{text}"
    return Reading(text, stated.title, stated.date)
