"""Cuts a page into passages that are short enough to cite."""

import re
from collections.abc import Iterator
from itertools import chain

from agents.editorial.document.sentences import sentences
from agents.editorial.long_texts import sections
from agents.editorial.model.evidence import Page, Passage

USUAL_LENGTH = 250
LONGEST = 700

_BEFORE_A_HEADING = re.compile(r"^(?=#{1,6}[ \t])", re.MULTILINE)
_HEADING = re.compile(r"#{1,6}[ \t](.*)\s*")
_PART_OF_A_SENTENCE = re.compile(
    rf".{{1,{LONGEST}}}\Z|.{{1,{LONGEST - 1}}}[\s、，]|.{{{LONGEST}}}", re.DOTALL
)


def passages(page: Page) -> list[Passage]:
    """A page as runs of whole sentences, word for word. Only a sentence past `LONGEST` is cut.

    A heading opens the first passage under it, since a headline often states the fact itself.
    """
    return [page.passage(start, text) for _, start, text in passage_texts(page)]


def passage_texts(page: Page) -> Iterator[tuple[str, int, str]]:
    """Each passage's heading, where it starts, and its text."""
    start = 0
    for section in _BEFORE_A_HEADING.split(page.text):
        heading = _HEADING.match(section)
        for run in _runs(section):
            if text := run.strip():
                start = page.text.index(text, start)
                yield heading[1] if heading else "", start, text
                start += len(text)


def _runs(section: str) -> Iterator[str]:
    run = ""
    for sentence in chain.from_iterable(map(sentences, sections(section))):
        for part in _PART_OF_A_SENTENCE.findall(sentence):
            if len(run) + len(part) > (LONGEST if _HEADING.fullmatch(run) else USUAL_LENGTH):
                yield run
                run = ""
            run += part
    yield run
