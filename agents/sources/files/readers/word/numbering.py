"""The numbers that Word shows before list items and headings. It saves only how to count them."""

import re
from collections import defaultdict
from typing import NamedTuple

from agents.sources.files.layout.numbering import numeral
from agents.sources.files.readers.ooxml.elements import Xml, first, is_on, number_at, select
from agents.sources.files.readers.word.styles import Styles, properties_in

DEEPEST = 8


class Item(NamedTuple):
    depth: int
    label: str
    """Such as "2.1" or "第12条". It is empty for a bullet."""
    number: int


class _Level(NamedTuple):
    start: int = 0
    format: str = "none"
    pattern: str = ""
    restarts_after: int = DEEPEST + 1
    """The count starts again after an item that is less deep than this."""
    all_decimal: bool = False
    style: str = ""


class _List(NamedTuple):
    counter: str
    """Lists with the same definition go on counting from one another."""
    levels: dict[int, _Level]
    restarts: set[int]
    """The depths at which the list starts afresh, and has not yet done so."""


class Numbering:
    def __init__(self, root: Xml, styles: Styles) -> None:
        self._styles = styles
        self._nums = {first(it, "@w:numId"): it for it in select(root, "w:num")}
        self._definitions = {
            first(it, "@w:abstractNumId"): it for it in select(root, "w:abstractNum")
        }
        self._lists: dict[str, _List] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def count(self, paragraph: Xml) -> Item | None:
        """Counts the paragraph, if it is in a list. Call it once for each, in order."""
        stated = self._styles.of_paragraph(paragraph, "w:pPr/w:numPr")
        id_ = stated.get("numId", "0")
        if id_ == "0" or id_ not in self._nums:
            return None
        if id_ not in self._lists:
            self._lists[id_] = self._list(id_)
        counter, levels, restarts = self._lists[id_]
        style = self._styles.of(paragraph)
        linked = (depth for depth, level in levels.items() if style and level.style == style)
        usual = next(linked, int(stated["ilvl"]) if stated.get("ilvl", "").isdecimal() else 0)
        depth = number_at(paragraph, "w:pPr/w:numPr/w:ilvl/@w:val", usual)
        if depth not in levels:
            return None
        counts = self._counts[counter]
        if depth in restarts:
            restarts.remove(depth)
            counts.pop(depth, None)
        for other, level in levels.items():
            if other < depth:
                counts.setdefault(other, level.start)
            elif other > depth and depth < level.restarts_after:
                counts.pop(other, None)
        counts[depth] = counts.get(depth, levels[depth].start - 1) + 1
        return Item(depth, _label(levels, depth, counts), counts[depth])

    def _list(self, id_: str) -> _List:
        counter = first(self._nums[id_], "w:abstractNumId/@w:val")
        if style := first(self._definitions.get(counter), "w:numStyleLink/@w:val"):
            linked = self._styles.properties(style, "w:pPr/w:numPr").get("numId")
            counter = first(self._nums.get(linked), "w:abstractNumId/@w:val", counter)
        defined = select(self._definitions.get(counter), "w:lvl")
        defined += select(self._nums[id_], "w:lvlOverride/w:lvl")
        levels = {number_at(it, "@w:ilvl"): _level(it) for it in defined}
        levels = {depth: level for depth, level in levels.items() if 0 <= depth <= DEEPEST}
        restarts = set()
        for override in select(self._nums[id_], "w:lvlOverride[w:startOverride]"):
            if (depth := number_at(override, "@w:ilvl")) in levels:
                start = number_at(override, "w:startOverride/@w:val")
                levels[depth] = levels[depth]._replace(start=start)
                restarts.add(depth)
        return _List(counter, levels, restarts)


def _level(element: Xml) -> _Level:
    stated = properties_in(element)
    hidden = is_on(properties_in(first(element, "w:rPr")).get("vanish"))
    return _Level(
        start=number_at(element, "w:start/@w:val"),
        format=first(element, ".//w:numFmt[@w:val!='custom']/@w:val", "decimal"),
        pattern="" if hidden else first(element, "w:lvlText/@w:val", "")[:100],
        restarts_after=number_at(element, "w:lvlRestart/@w:val", DEEPEST + 1),
        all_decimal=is_on(stated.get("isLgl")),
        style=stated.get("pStyle", ""),
    )


def _label(levels: dict[int, _Level], depth: int, counts: dict[int, int]) -> str:
    own = levels[depth]

    def written(found: re.Match[str]) -> str:
        other = int(found[1]) - 1
        level = levels.get(other, _Level())
        plain = own.all_decimal and level.format != "decimalZero"
        return numeral(counts.get(other, level.start), "decimal" if plain else level.format)

    return "" if own.format == "bullet" else re.sub(r"%(\d)", written, own.pattern).strip()
