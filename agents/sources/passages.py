"""Cuts a page into passages that are short enough to cite."""

import re
from collections.abc import Iterator

from agents.editorial.evidence import Page, Passage
from agents.editorial.sentences import sentences

USUAL_LENGTH = 350
LONGEST = 700

_HEADING = re.compile(r"^#{1,6}[ \t](.*)$", re.MULTILINE)
_PART_OF_A_SENTENCE = re.compile(
    rf".{{1,{LONGEST}}}\Z|.{{1,{LONGEST - 1}}}[\s、，]|.{{{LONGEST}}}", re.DOTALL
)


def passages(page: Page) -> list[Passage]:
    """Runs of whole sentences, word for word. Only a sentence past `LONGEST` is cut."""
    return [passage for _, passage in passages_with_headings(page)]


def passages_with_headings(page: Page) -> Iterator[tuple[str, Passage]]:
    parts = ["", *_HEADING.split(page.text)]
    for heading, section in zip(parts[::2], parts[1::2], strict=True):
        for run in _runs(section):
            if text := run.strip():
                yield heading.strip(), Passage(source=page.source, text=text)


def _runs(section: str) -> Iterator[str]:
    run = ""
    for sentence in sentences(section):
        for part in _PART_OF_A_SENTENCE.findall(sentence):
            if len(run) + len(part) > USUAL_LENGTH:
                yield run
                run = ""
            run += part
    yield run
