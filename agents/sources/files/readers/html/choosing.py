"""Asks trafilatura which of a page's text is the article.

Its own output is not used, since it loses captions, note marks and the shape of tables. It reads
a copy in which each run of text opens with a number, and the numbers that come back are its choice.
"""

import re
from collections import Counter
from copy import deepcopy
from itertools import chain

import trafilatura

from agents.sources.files.readers.html.tree import Lengths, Node, walk

SHORTEST_MARKED = 12
LONGEST_SHOWN = 2000
MOST_SHOWN = 3000
"""How many elements trafilatura is shown. Its time grows faster than the page."""

_MARK = re.compile(r"§(\d+)§")


def chosen_text(body: Node, lengths: Lengths) -> Counter[Node]:
    """How many characters of each element belong to the article."""
    copy = deepcopy(body)
    originals = dict(zip(copy.iter(), body.iter(), strict=True))
    unshown = _thin_out(copy, originals, lengths)
    runs: list[tuple[Node, int]] = []

    def marked(text: str | None, owner: Node) -> str | None:
        if not text or len(plain := text.strip()) < SHORTEST_MARKED:
            return text
        runs.append((originals[owner], len(plain)))
        mark = f"§{len(runs) - 1}§"
        return f" {mark}{plain[len(mark) : LONGEST_SHOWN].replace('§', ' ')} "

    for node in copy.iter():
        node.text, node.tail = marked(node.text, node), marked(node.tail, node.getparent())
    page = copy.makeelement("html")
    page.append(copy)
    text = trafilatura.extract(page, favor_recall=True, include_comments=False) or ""
    own: Counter[Node] = Counter()
    for number in set(map(int, _MARK.findall(text))).intersection(range(len(runs))):
        owner, length = runs[number]
        own[owner] += length
    chosen = _summed(body, own)
    # What it was not shown goes the way of its like.
    kinds = {(node.getparent(), node.tag) for node, length in chosen.items() if length}
    for node in unshown:
        if (node.getparent(), node.tag) in kinds:
            own.update({it: len(it.text or "") + 1 for it in node.iter() if lengths.prose(it)})
    return _summed(body, own) if unshown else chosen


def _thin_out(copy: Node, originals: dict[Node, Node], lengths: Lengths) -> list[Node]:
    """Leaves the wordiest of each run of siblings, and returns the originals of the rest."""
    unshown = []
    for kept in (400, 100, 25, 8, 3):
        if copy.xpath("count(.//*)") <= MOST_SHOWN:
            break
        for parent in chain([copy], walk(copy)):
            if len(parent) > kept:
                for node in sorted(parent, key=lambda it: -lengths.prose(originals[it]))[kept:]:
                    parent.remove(node)
                    unshown.append(originals[node])
    return unshown


def _summed(body: Node, own: Counter[Node]) -> Counter[Node]:
    total = own.copy()
    for node in reversed(list(body.iterdescendants())):
        if length := total.get(node):
            total[node.getparent()] += length
    return total
