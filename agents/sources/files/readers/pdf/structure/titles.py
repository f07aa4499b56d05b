"""The headings, headline and date that a file shows."""

import re
from contextlib import suppress
from datetime import datetime

from agents.sources.files.labels import LONGEST_TITLE
from agents.sources.files.readers.pdf.structure.paragraphs import Block

HEADING_SIZE = 1.15
"""The least size of a heading, as a multiple of the main text's."""
OPENING_BLOCKS = 6

_NUMBERED = re.compile(
    r"(?i)(?:\d{1,2}(?:\.\d+)*\.?|(?:chapter|section|part|appendix) \w+)\s|第.+[章節]"
)
_DATELINE = re.compile(
    r"(?i)(?:(?:published|issued|released|publication date|date of issue|発行日?|公開日)"
    r"(?: on)?[:： ]*)?(.{8,20})"
)
_DAY_FORMS = ("%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y", "%Y-%m-%d", "%Y年%m月%d日")


def is_heading(block: Block, body: float) -> bool:
    if block.size < HEADING_SIZE * body or len(block.lines) > 4:
        return False
    text = " ".join(block.lines)
    sentence = len(text) > 60 and text.endswith((".", "。"))
    return len(text) <= LONGEST_TITLE and not sentence and bool(re.search(r"[^\W\d]{2}", text))


def headline(blocks: list[Block], body: float) -> Block | None:
    """The heading that opens the first page, if it is larger than any other there, and no later
    heading is set like it."""
    headings = [block for block in blocks if is_heading(block, body)]
    first = [block for block in headings if block.pages[0] == 0]
    if not first:
        return None
    largest = max(first, key=lambda block: block.size)
    size, words = largest.size, largest.lines
    peers = [it for it in headings if abs(it.size - size) < 0.3 and it.lines != words]
    before = blocks[: next(n for n, block in enumerate(blocks) if block is largest)]
    on_a_cover = not any(
        it.table or it.lines[-1].endswith((".", "。")) for it in blocks if not it.pages[0]
    )
    if _NUMBERED.match(largest.lines[0]) or any(len(block.lines) > 4 for block in before):
        return None
    return largest if not peers or (on_a_cover and peers[0].pages[0]) else None


def dateline(blocks: list[Block]) -> str:
    """The day that stands on a line of its own at the top of the first page, if just one does."""
    days = set()
    for block in blocks[:OPENING_BLOCKS]:
        if block.pages == [0] and block.lines and (found := _DATELINE.fullmatch(block.lines[0])):
            written = re.sub(r"(?<=\d)(?:st|nd|rd|th)|[,.]", "", found[1])
            for form in _DAY_FORMS:
                with suppress(ValueError):
                    days.add(datetime.strptime(written, form).date().isoformat())
    return days.pop() if len(days) == 1 else ""
