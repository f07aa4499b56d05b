"""Drops running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from agents.sources.files.layout.marks import raised
from agents.sources.files.readers.pdf.shapes import Line, Sheet
from agents.sources.files.readers.pdf.structure.grid import FIGURE
from agents.sources.files.readers.pdf.structure.tables import WIDEST_STEP
from agents.sources.files.readers.pdf.wording import SENTENCE_END

MARGIN = 0.12
WIDE_MARGIN = 0.2
"""The shares of a page's height in which a running header, and a page number, may lie."""
MOST_LINES = 4
REACH = 2
"""How many pages away a repeat is looked for. Left and right pages often differ."""

_ROMAN = "(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBER = rf"(?:\d{{1,4}}|{_ROMAN})"
_NAMED = rf"(?:page|p\.|pg\.?|seite|página):? ?{_NUMBER}(?: ?(?:of|/|von|de|sur) ?\d+)?"
_PLAINLY_A_PAGE = (
    rf"{_NAMED}|[-–—－] ?{_NUMBER} ?[-–—－]|\d+(?: ?/ ?\d+)? ?(?:ページ|頁)|\d+ \| p ?a ?g ?e"
)
_PAGE = re.compile(_PLAINLY_A_PAGE, re.IGNORECASE)
_PAGE_AT_AN_END = re.compile(
    rf"(?:^|[|·•–—-] )(?:{_PLAINLY_A_PAGE})(?:$| [|·•–—-])|\bpage \d+ of \d+$", re.IGNORECASE
)
_BARE = re.compile(rf"[(\[]?(?:\d{{1,3}}|{_ROMAN})[)\]]?", re.IGNORECASE)
_OUT_OF = re.compile(r"(\d+) ?(?:/|of) ?(\d+)")
_DIGITS = re.compile(r"\d{1,9}")
_PAGE_NUMBER = re.compile("|".join(it.pattern for it in (_PAGE, _BARE, _OUT_OF)), re.IGNORECASE)
_AMOUNT = re.compile(r"[$£€¥] ?\d|\d ?[%円人件]|\d,\d{3}|[^\W\d](?<!age)[:：] ?\d")


class _Edge(NamedTuple):
    """A line near the top or the bottom of a page."""

    page: int
    line: Line
    top: bool
    depth: float
    """Its distance from the edge, as a share of the page's height."""
    apart: bool
    """Whether space parts it from the body, perhaps with a line or two further in."""
    alone: bool
    """Whether space parts it from the very next line."""


def drop_margins(sheets: list[Sheet], body: float) -> None:
    """Takes the running lines out of each sheet. One that states an amount is kept once, as an
    aside. `body` is the size of the main text."""
    edges = [[*_edges(n, it, True), *_edges(n, it, False)] for n, it in enumerate(sheets)]
    pages_with = Counter(text for page in edges for text in {edge.line.text for edge in page})
    asides = Counter(text for it in sheets for text in {_DIGITS.sub("", a) for a in it.asides})
    most = max(0.7 * len(sheets), 1)
    kept = set[str]()
    for number, sheet in enumerate(sheets):
        near = edges[max(number - REACH, 0) : number] + edges[number + 1 : number + 1 + REACH]
        others = [edge for page in near for edge in page]
        sheet.asides = [
            text
            for text in sheet.asides
            if asides[_DIGITS.sub("", text)] < 2 and not _PAGE_NUMBER.fullmatch(text)
        ]
        running = dict[int, Line]()
        for group in _groups(edges[number]):
            group = [edge for edge in group if not _is_footnote(edge, sheet)]
            numbers = [it for it in group if _is_page_number(it, others, len(sheets), body)]
            # A repeated line that touches one that is not, as a table's header does, is content.
            # So is a heading or an amount, unless most pages have the very same.
            whole = all(
                (pages_with[it.line.text] > most or not _says_much(it.line, body))
                and (_repeats(it, others) or _is_lone_header(it, sheets, body))
                for it in group
                if it not in numbers
            )
            running |= {id(edge.line): edge.line for edge in (group if whole else numbers)}
        # A sentence that is all that its page says is no header, however often it is said.
        sheet.lines = [line for line in sheet.lines if id(line) not in running] or [
            line for line in sheet.lines if SENTENCE_END.search(line.text)
        ]
        for line in running.values():
            words = " ".join(it.text for it in line.cells if not _PAGE_NUMBER.fullmatch(it.text))
            words = _PAGE_AT_AN_END.sub(" ", words).strip()
            if _AMOUNT.search(words) and words not in kept and line not in sheet.lines:
                kept.add(words)
                sheet.asides.append(words)


def _says_much(line: Line, body: float) -> bool:
    return line.size >= 1.15 * body or bool(_AMOUNT.search(line.text))


def _edges(page: int, sheet: Sheet, top: bool) -> Iterator[_Edge]:
    """The outermost lines, from the edge inwards."""
    lines = (sheet.lines if top else sheet.lines[::-1])[: MOST_LINES + 2]
    steps = [abs(a.y - b.y) for a, b in pairwise(lines)] + [float("inf")]
    if len(lines) > 1 and _are_rows(lines, steps):
        return
    heights = [sheet.box.height_of(line.y) for line in lines]
    depths = [1 - height if top else height for height in heights]
    wide = [
        step > 1.7 * line.size and (step > 1.25 * min(steps) or step > 2.6 * line.size)
        for line, step in zip(lines, steps, strict=False)
    ]
    for at, line in enumerate(lines[:MOST_LINES]):
        if depths[at] < WIDE_MARGIN:
            inner = range(at, min(MOST_LINES, len(lines)))
            apart = any(wide[n] for n in inner if n == at or depths[n] < MARGIN)
            yield _Edge(page, line, top, depths[at], apart, wide[at])


def _are_rows(lines: list[Line], steps: list[float]) -> bool:
    """Whether the outermost line is a row of the same table as the next."""
    outer, inner = lines[:2]
    return (
        len(outer.cells) == len(inner.cells) > 1
        and steps[0] < min(1.25 * steps[1], WIDEST_STEP * outer.size)
        and bool(FIGURE.fullmatch(inner.cells[-1].text) or steps[1] < 1.1 * steps[0])
        and not _PAGE.search(outer.text + inner.text)
    )


def _groups(edges: list[_Edge]) -> list[list[_Edge]]:
    groups = [[edge] for edge in edges[:1]]
    for outer, edge in pairwise(edges):
        if outer.alone or outer.top != edge.top:
            groups.append([])
        groups[-1].append(edge)
    return groups


def _is_footnote(edge: _Edge, sheet: Sheet) -> bool:
    opening = None if edge.top else re.match(r"([0-9¹²³⁰-⁹]+)\.? ?[^\W\d]", edge.line.text)
    if not opening or (len(cells := edge.line.cells) > 1 and cells[1].left - cells[0].right > 40):
        return False
    return any(raised(opening[1]) in line.text for line in sheet.lines)


def _is_page_number(edge: _Edge, others: list[_Edge], pages: int, body: float) -> bool:
    """Whether the line is a page number, or a header or footer that holds one."""
    line, outer = edge.line, edge.apart and edge.depth < MARGIN
    if _PAGE.fullmatch(line.text):
        return True
    first, last = line.cells[0].text, line.cells[-1].text
    if outer and (_PAGE_AT_AN_END.search(first) or _PAGE_AT_AN_END.search(last)):
        return True
    if outer and (found := _OUT_OF.fullmatch(last)) and int(found[1]) == edge.page + 1:
        return True
    if line.size > 1.3 * body:
        return False
    if edge.alone and edge.depth < 0.07 and pages <= 2 and _ends_in_a_number(line):
        return True
    own = line.text == str(edge.page + 1)
    if _BARE.fullmatch(line.text) and ((edge.alone and outer) or (edge.apart and own)):
        in_range = pages <= 2 or not line.text.isdecimal() or int(line.text) <= pages
        return in_range or any(_offsets(edge) & _offsets(other) for other in others)
    level = [it for it in others if (edge.alone or line.text.isdecimal()) and _is_level(edge, it)]
    return any(_offsets(edge) & _offsets(other) for other in level)


def _ends_in_a_number(line: Line) -> bool:
    """Whether a small number is set off at the line's end, by a sign or by much of the page."""
    last = line.cells[-1]
    if len(line.cells) > 1 and last.left - line.cells[-2].right > 20 * line.size:
        return bool(_BARE.fullmatch(last.text))
    return bool(re.search(r" (?:[|·•–—-]|Page) \d{1,3}$", last.text))


def _offsets(edge: _Edge) -> set[int]:
    """By how much a number that stands alone at an end of the line is ahead of the page."""
    cells = edge.line.cells
    ends = (re.split(" [|·•] ", cells[0].text)[0], re.split(" [|·•] ", cells[-1].text)[-1])
    return {int(end) - edge.page for end in ends if _DIGITS.fullmatch(end)}


def _is_level(edge: _Edge, other: _Edge) -> bool:
    return edge.top == other.top and abs(edge.depth - other.depth) < 0.006


def _repeats(edge: _Edge, others: list[_Edge]) -> bool:
    """Whether a page nearby has the same line, with no change but in the page's number."""
    if not edge.apart or edge.depth > MARGIN:
        return False
    words, numbers = _DIGITS.sub("", edge.line.text), _DIGITS.findall(edge.line.text)
    for other in others:
        if other.apart and _is_level(edge, other) and _DIGITS.sub("", other.line.text) == words:
            pairs = zip(numbers, _DIGITS.findall(other.line.text), strict=False)
            changes = [int(a) - int(b) for a, b in pairs if a != b]
            paged = changes == [edge.page - other.page] and not words.endswith(
                (".", "!", "?", "。")
            )
            if paged or not changes:
                return True
    return False


def _is_lone_header(edge: _Edge, sheets: list[Sheet], body: float) -> bool:
    """Whether the line is a header that has no page to repeat on: a browser's time of printing,
    or a line that breaks into a sentence from the page before."""
    if edge.depth < 0.04 and edge.line.size < body and re.search(r"\d:\d\d", edge.line.text):
        return True
    lines = sheets[edge.page].lines
    on_top = edge.page > 0 and edge.alone and edge.depth < 0.08 and edge.line is lines[0]
    starts = [line.text[0].islower() for line in lines[:2]]
    return on_top and len(sheets) <= 3 and starts == [False, True]
