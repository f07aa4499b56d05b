"""A page's headline, told apart from the site's banner and from subheadings."""

import re
from itertools import islice, takewhile

from agents.editorial.characters import letters
from agents.sources.files.labels import LONGEST_TITLE, headline, is_placeholder
from agents.sources.files.readers.html.metadata import Stated
from agents.sources.files.readers.html.tree import (
    Node,
    in_content,
    is_content,
    lineage,
    names,
    within,
    words,
)

MOST_HEADINGS = 200
LONGEST_KICKER = 100
LONGEST_SITE_NAME = 5
"""The most words that a site's name has."""

_SEPARATOR = re.compile(r"(\s+(?:[-–—·•»«›/]|::|--)\s+|\s*[|｜]\s*)")
_BANNER = re.compile(
    r"\b(?:(?:site|blog)-?(?:title|name|header|description)|logo|masthead|brand(?:ing)?)\b"
)
_BESIDE = ("nav", "aside", "footer", "dialog")
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+/?|/|\./|/?index\.\w+)")


def title_of(body: Node, stated: Stated) -> tuple[str, Node | None]:
    """The title, and the heading that shows it, if one does."""
    sites = set(map(letters, stated.sites))
    headings: dict[Node, str] = {}
    for node in islice(body.iter("h1", "h2", "h3"), MOST_HEADINGS):
        text = words(node)
        if _is_banner(node):
            sites.add(letters(text))
        elif letters(text) and len(text) < 2 * LONGEST_TITLE and not within(node, *_BESIDE):
            headings[node] = text
    titles = [it for title in stated.titles if (it := _without_site(title, sites))]
    parts = {letters(part): part for title in titles for part in _parts(title)}
    headings = {node: text for node, text in headings.items() if letters(text) not in sites}
    tops = [node for node in headings if node.tag == "h1"]
    opening = _article_heading(headings)

    if named := [node for node, text in headings.items() if letters(text) in parts]:
        first = letters(_bare(titles[0]))
        best = max(named, key=lambda it: (in_content(it), letters(headings[it]) == first))
        is_first = letters(headings[best]) == first
        if best.tag == "h1":  # Where the title is only the site's name, the banner matches it.
            is_site = within(best, "header") and not is_first
            is_headline = in_content(best) or not (is_site or opening not in (None, best))
        else:
            is_headline = not any(map(in_content, tops)) or (in_content(best) and is_first)
        if is_headline:
            # A kicker that only a style sheet sets apart runs into the heading's first word.
            shown, part = headings[best], parts[letters(headings[best])]
            return shown if shown.count(" ") == part.count(" ") else part, best
    top = [node for node in tops if node not in named]
    top = list(filter(in_content, top)) or top
    if top and headline("\n".join(f"# {headings[node]}" for node in top)):
        leads = len({headings[node] for node in top}) == 1 and _opens_the_content(top[0])
        if not titles or leads or _agree(headings[top[0]], titles):
            return headings[top[0]], top[0]
    if opening is not None and (named or not titles):
        return headings[opening], opening
    return _bare(titles[0]) if titles else "", None


def _parts(title: str) -> list[str]:
    """The title, and what is left of it when parts are cut from either end."""
    pieces = _SEPARATOR.split(title)[:11]
    ends = range(0, len(pieces), 2)
    return ["".join(pieces[start : end + 1]) for start in ends for end in ends if start <= end]


def _without_site(title: str, sites: set[str]) -> str:
    pieces = _SEPARATOR.split(title)
    if letters(pieces[-1]) in sites:
        pieces = pieces[:-2]
    elif letters(pieces[0]) in sites:
        pieces = pieces[2:]
    title = "".join(pieces)
    return "" if is_placeholder(title) or letters(title) in sites else title


def _bare(title: str) -> str:
    """The title without a part that looks like the name of a site that it does not state."""
    first, *others = re.split(r"\s*[|｜]\s*| :: | [»›] ", title.strip("|｜ "))
    if others:
        longest = max(others, key=len)
        return longest if len(longest) > 2 * len(first) and len(longest.split()) > 4 else first
    *pieces, last = _SEPARATOR.split(title)
    is_name = len(last.split()) <= LONGEST_SITE_NAME and last[0].isalpha()
    is_name &= not any(word.islower() and len(word) > 3 for word in last.split()[:2])
    return "".join(pieces[:-1]) if pieces and is_name else title


def _agree(heading: str, titles: list[str]) -> bool:
    """Whether a heading has much of the wording of a title, as when one was cut for search."""
    key = letters(heading)
    pieces = {key[at : at + 4] for at in range(len(key) - 3)}
    return any(3 * sum(it in letters(title) for it in pieces) > len(pieces) for title in titles)


def _article_heading(headings: dict[Node, str]) -> Node | None:
    """The heading with which the page's only `article` opens."""
    opening: dict[Node, Node] = {}
    for node in headings:
        if (article := next(node.iterancestors("article"), None)) is not None:
            opening.setdefault(article, node)
    if len(opening) != 1:
        return None
    (node,) = opening.values()
    return node if _opens_the_content(node) and headline(f"# {headings[node]}") else None


def _opens_the_content(heading: Node) -> bool:
    """Whether the heading is in the `article` or `main`, above all its paragraphs."""
    for around in filter(is_content, heading.iterancestors()):
        above = takewhile(lambda it: it is not heading, around.iter("p", heading.tag))
        return all(len(words(it)) < LONGEST_KICKER for it in above)
    return False


def _is_banner(node: Node) -> bool:
    links = [*node.iter("a"), *node.iterancestors("a")]
    if any(_HOME.fullmatch(link.get("href", "")) and words(link) == words(node) for link in links):
        return True
    return not in_content(node) and any(_BANNER.search(names(it)) for it in lineage(node)[:2])
