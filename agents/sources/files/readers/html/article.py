"""Cuts a page down to its article, with the parts around it that trafilatura passes over."""

import re
from collections import Counter

from agents.sources.files.readers.html.choosing import chosen_text
from agents.sources.files.readers.html.furniture import may_be_furniture
from agents.sources.files.readers.html.tree import (
    BLOCKS,
    BOXES,
    HEADINGS,
    Lengths,
    Node,
    erase,
    is_content,
    is_notes,
    lineage,
    names,
    walk,
    words,
)

MOST_OF_IT = 0.85
ONLY_LINKS = 0.9
MOSTLY_LINKS = 0.6
FEW_LINKS = 0.1
LONGEST_VALUE = 400
"""A cell with more than this and most of the text is a column of the page."""
LONGEST_BYLINE = 200
LONGEST_LEAD = 3000
"""How many characters may stand between a headline and its text."""

_CREDIT = re.compile(r"byline|date|author")
_POST_DATE = re.compile(r"date-header|(?:post|entry|article)-date|dateline")
_CAPTION = re.compile(r"caption|admonition|callout")
_LEAVES = {"p", "pre", "ul", "ol", "dl", "blockquote", "figure", "li", *HEADINGS}


def keep_article(body: Node, headline: Node | None) -> None:
    """Erases all but the element that holds the article, its lead, and what trafilatura adds."""
    lengths = Lengths(body)
    chosen = chosen_text(body, lengths)
    core = _core(body, chosen, headline)
    whole = {core, *_lead(core, headline, lengths)}
    above = (it.getprevious() for it in lineage(headline)[:5])  # Where some blogs put the date.
    whole.update(it for it in above if it is not None and _POST_DATE.search(names(it)))
    for node in [*core.itersiblings(), *core.itersiblings(preceding=True)]:
        is_exhibit = node.tag in ("figure", "dl", "pre") or _is_data(node)
        if is_notes(node) or (is_exhibit and core.tag != "article"):
            whole.add(node)
    around = {it for node in whole for it in lineage(node)} - whole
    for node in {core, *around}:
        if node.tag in ("table", "tbody", "tr", "td"):
            node.tag = "div"
    is_complete = core.tag == "article" and core in lineage(headline)
    outside = walk(body, lambda it: it not in whole and (it in around or it.tag in BOXES))
    for node in outside if core is not body else ():
        is_added = chosen[node] and lengths.links[node] < MOSTLY_LINKS * lengths.text[node]
        is_wanted = node in whole or node in around or (is_added and not is_complete)
        if not is_wanted and (node.tag in BLOCKS or not chosen[node.getparent()]):
            erase(node)
    _drop_strays(body, chosen, lengths, spared={*lineage(headline), *lineage(core)})


def _drop_strays(body: Node, chosen: Counter[Node], lengths: Lengths, spared: set[Node]) -> None:
    """Erases the boxes within the article that were not chosen and that lead elsewhere."""
    has_own_article = any(it.tag == "article" for it in spared)
    last = body
    while not _is_self_contained(last) and (inner := [it for it in last if chosen[it]]):
        last = inner[-1]
    is_after_the_text = False
    for node in walk(body, enters=lambda it: not _is_self_contained(it)):
        is_after_the_text |= node is last
        if node in spared or (node.tag not in BOXES and node.tag != "td"):
            continue
        if node.tag == "article" and has_own_article and _is_a_teaser(node):
            erase(node)
        elif not chosen[node] and not _is_self_contained(node):
            share = ONLY_LINKS if node.tag in _LEAVES else MOSTLY_LINKS
            if _leads_elsewhere(node, lengths, FEW_LINKS if is_after_the_text else share):
                erase(node)


def _core(body: Node, chosen: Counter[Node], headline: Node | None) -> Node:
    """The innermost box with most of what was chosen, or the `article` around that."""
    core = body
    while chosen[body]:
        inner = max(core, key=lambda it: chosen[it], default=None)
        if inner is None or chosen[inner] < MOST_OF_IT * chosen[body] or inner.tag in _LEAVES:
            break
        if inner.tag == "table" and not _is_a_frame(inner, chosen):
            break
        core = inner
    headed = [it for it in lineage(headline) if it.tag == "article"]
    if headed and (headed[0] in lineage(core) or 2 * chosen[headed[0]] > chosen[body]):
        return headed[0]
    return next(filter(is_content, lineage(core)), core)


def _lead(core: Node, headline: Node | None, lengths: Lengths) -> list[Node]:
    """The headline and what follows it up to the text: standfirst, byline, date and picture."""
    if headline is None or core in lineage(headline):
        return []
    # Each line of descent ends just below the element that holds both.
    above = [it for it in lineage(headline) if it not in lineage(core)]
    below = [it for it in lineage(core) if it not in lineage(headline)]
    if not above or below[-1] not in (after := list(above[-1].itersiblings())):
        return [headline]
    lead = [headline, *after[: after.index(below[-1])]]
    lead += [it for node in above[:-1] for it in node.itersiblings()]
    lead += [it for node in below[:-1] for it in node.itersiblings(preceding=True)]
    return lead if sum(map(lengths.prose, lead)) < LONGEST_LEAD else [headline]


def _has_header(table: Node) -> bool:
    return bool(table.xpath("caption | thead | tr[1]/th | tbody/tr[1]/th"))


def _is_a_frame(table: Node, chosen: Counter[Node]) -> bool:
    """Whether one cell holds the article, and the others the menus around it."""
    longest = max((chosen[cell] for cell in table.iter("td")), default=0)
    return not _has_header(table) and longest > max(LONGEST_VALUE, MOST_OF_IT * chosen[table])


def _is_data(node: Node) -> bool:
    """Whether the element is a table of values, and not one that arranges the page."""
    is_grid = "count(.//tr) > 1 and not(.//table or .//h1 or .//h2)"
    return node.tag == "table" and (_has_header(node) or bool(node.xpath(is_grid)))


def _is_self_contained(node: Node) -> bool:
    """Whether the element is part of the text however many links it has."""
    return node.tag in ("pre", "blockquote", "math") or _is_data(node) or is_notes(node)


def _is_a_teaser(node: Node) -> bool:
    """Whether the element's first heading is a link to another page."""
    if (heading := next(node.iter(*HEADINGS), None)) is None:
        return False
    links = [*heading.iter("a"), *heading.iterancestors("a")]
    return any("#" not in it.get("href", "#") and words(heading) in words(it) for it in links)


def _leads_elsewhere(node: Node, lengths: Lengths, share_of_links: float) -> bool:
    if node.tag == "aside" and not may_be_furniture(node):  # Judged already, as furniture or not.
        return _is_a_teaser(node)
    if may_be_furniture(node) or (node.tag != "td" and _is_a_teaser(node)):
        return True
    if lengths.links[node] <= share_of_links * lengths.text[node]:
        return False
    is_short = lengths.text[node] < LONGEST_BYLINE
    if is_short and any(it.tag == "time" or _CREDIT.search(names(it)) for it in node.iter()):
        return len(node.findall(".//time")) > 1
    holds_text = any(map(_is_self_contained, node.iter("table", "pre", "ol")))
    return not (holds_text or _CAPTION.search(names(node)))
