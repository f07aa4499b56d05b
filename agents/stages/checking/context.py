"""The earlier words that give a sentence its meaning, such as a heading or a table's header."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from agents.editorial.document.article import section_numbers
from agents.editorial.document.tree import parse
from agents.editorial.model.finding import Sentence
from agents.editorial.model.value import fingerprint

LONGEST_FOLLOWED = 400
"""In characters. Of a longer sentence, row or piece of code, the judge is shown the end."""


class Context(NamedTuple):
    name: str
    """Changes with the section's headings, the sentence before, and all that is earlier in the
    paragraph. A list, table, quotation or piece of code goes on from the paragraph above it."""
    follows: str
    """The sentence before it in its section. In a list or table, the lead-in and header too."""


def contexts(text: str, sentences: Sequence[Sentence]) -> list[Context]:
    """The context of each of the text's sentences."""
    blocks, numbers = parse(text).blocks, section_numbers(text)
    starts = sorted(block.line for block in blocks)
    afresh = {it.line for it in blocks if it.kind in ("paragraph", "heading", "footnote")}
    found = []
    for _, section in groupby(sentences, lambda it: numbers[min(it.line, len(numbers)) - 1]):
        headings = earlier = last = ""
        for number, block in groupby(section, lambda it: bisect_right(starts, it.line)):
            is_led_in = number and starts[number - 1] not in afresh
            earlier, opening = earlier if is_led_in else "", list[str]()
            for sentence in block:
                ends = (it[-LONGEST_FOLLOWED:] for it in (*opening, last) if it)
                follows = "\n".join(dict.fromkeys(ends))
                found.append(Context(fingerprint(headings, earlier, last), follows))
                if is_led_in and not opening:
                    opening = [last, sentence.text]
                if sentence.heading:
                    headings = fingerprint(headings, sentence.text)
                earlier, last = fingerprint(earlier, sentence.text), sentence.text
    return found
