"""Turns a file's bytes into a page."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

import charset_normalizer
import yaml

from agents.editorial.evidence import Page, Source
from agents.sources.prose import prose

LARGEST_FILE = 25_000_000
LONGEST_TITLE = 200

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,10000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_HEADING = re.compile(r"^#{1,6} (.+)", re.MULTILINE)


class UnreadableError(Exception):
    """`cause` is `unsupported`, `too_large`, `not_text` or `empty`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def can_read(name: str) -> bool:
    return _kind(name) in _READERS


def read_page(address: str, content: bytes) -> Page:
    """The address's extension says what kind of file this is. Raises `UnreadableError`."""
    if not can_read(address):
        raise UnreadableError("unsupported")
    if len(content) > LARGEST_FILE:
        raise UnreadableError("too_large")
    title, text = _READERS[_kind(address)](content)
    if not text.strip():
        raise UnreadableError("empty")
    if not title and (heading := _HEADING.search(text)):
        title = heading[1]
    title = " ".join(title.split())[:LONGEST_TITLE] or PurePosixPath(address).name
    return Page(source=Source(address=address, title=title), text=text)


def _kind(name: str) -> str:
    return name[name.rfind(".") :].lower()


def _decoded(content: bytes) -> str:
    text = charset_normalizer.from_bytes(content).best()
    if text is None or "\0" in str(text):
        raise UnreadableError("not_text")
    return "\n".join(str(text).splitlines())


def _read_text(content: bytes) -> tuple[str, str]:
    return "", _decoded(content).strip()


def _read_markdown(content: bytes) -> tuple[str, str]:
    text = _decoded(content)
    if (block := _FRONT_MATTER.match(text)) and (fields := _fields(block[1])):
        title = fields.get("title")
        return title if isinstance(title, str) else "", prose(text[block.end() :])
    return "", prose(text)


def _fields(front_matter: str) -> dict[str, object]:
    """Empty where the block is only prose between two rules."""
    try:
        fields = yaml.load(front_matter, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # A colon in an unquoted title is a common slip, and the block is still front matter.
        fields = dict(re.findall(r"^([a-z_]+): *(.*)", front_matter, re.MULTILINE))
    return fields if isinstance(fields, dict) else {}


# Each gives a title, which may be empty, and the text.
_READERS: dict[str, Callable[[bytes], tuple[str, str]]] = {
    ".md": _read_markdown,
    ".markdown": _read_markdown,
    ".txt": _read_text,
    ".text": _read_text,
}
