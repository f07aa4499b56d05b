"""Cuts a page into passages that are short enough to cite."""

import re
from collections.abc import Iterator
from itertools import chain

from agents.editorial.document.sentences import sentences
from agents.editorial.long_texts import sections
from agents.editorial.model.evidence import Page
from agents.sources.ranking.cutting import HEADING_MARK

USUAL_LENGTH = 250
LONGEST = 700

_BEFORE_A_HEADING = re.compile(f"^(?={HEADING_MARK})", re.MULTILINE)
_HEADING = re.compile(rf"{HEADING_MARK}(.*)\s*")
_PART_OF_A_SENTENCE = re.compile(
    rf".{{1,{LONGEST}}}\Z|.{{1,{LONGEST - 1}}}[\s、，]|.{{{LONGEST}}}", re.DOTALL
)


def passage_texts(page: Page) -> Iterator[tuple[str, int, str]]:
    """Each passage's heading, where it starts, and its text, which is a run of whole sentences.

    Only a sentence past `LONGEST` is cut. A heading opens the first passage under it, since a
    headline often states the fact itself.
    """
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
