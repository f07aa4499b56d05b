"""The day in an article's dateline. A date in a sentence is that of something else."""

import re
from itertools import islice

from lxml import etree

from agents.sources.files.labels import LONGEST_DATELINE, first_day, iso_day
from agents.sources.files.readers.html.tree import BLOCKS, HEADINGS, Node, names

LINES_AROUND_HEADLINE = 6
MOST_ROWS = 1000
"""A table with more holds data, even if it has no header."""

_PUBLISHED = re.compile(
    r"(?i)(?:\b(?:published|posted|released|issued|written)\b(?: by [^\d,]{1,40},?)?(?: on| at)?"
    r"|(?:公開|投稿|掲載|配信|発表|発行)日?時?)\W*(?:\w+day\W*)?$"
)
_UPDATED = re.compile(r"(?i)updated|modified|revised|reviewed|更新")
_OF_AN_EVENT = re.compile(
    r"(?i)\b(?:when|events?|deadline|starts?|ends?|opens?|closes?|until|from|due|effective|held"
    r"|venue|born|died)\b|開催|締切|期限|期間|施行|^日時|まで|から"
)
_NAMED_A_DATELINE = re.compile(r"date|byline|publish|posted|meta\b|timestamp")
_BYLINE = re.compile(r"(?i)^by\b|\d by\b|[|·•]")
_ONLY_TIME = re.compile(
    r"(?i)\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|[ap]\.?m|at|on"
    r"|gmt|utc|[a-z]{1,2}[sd]t)\b|[\W\d月火水木金土日曜時分]"
)


def date_of(article: Node, headline: Node | None) -> str:
    """The day of publication, or else of an update, in a line by the headline or at the end."""
    lines = _lines(article)
    at = next((n for n, (_, nodes) in enumerate(lines) if headline in nodes), 0)
    near = lines[at : at + LINES_AROUND_HEADLINE]
    for n, (text, nodes) in enumerate(near[1:], 1):
        if nodes[0].tag in ("td", "th") or (nodes[0].tag in HEADINGS and n > 1 and text[1:]):
            near = near[:n]
            break
    near += lines[max(at - 2, 0) : at]
    found = [_dateline(*it, is_near=True) for it in near if headline not in it[1]]
    found += [_dateline(*it, is_near=False) for it in lines[-LINES_AROUND_HEADLINE:]]
    return min(filter(None, found), key=lambda it: it[0], default=(False, ""))[1]


def _lines(article: Node) -> list[tuple[str, list[Node]]]:
    """Each run of text between two blocks, with its block and the elements within it."""
    runs: list[tuple[list[str], list[Node]]] = [([], [article])]
    for event, node in (events := etree.iterwalk(article, ("start", "end"))):
        if event == "start" and node.tag == "table" and _holds_data(node):
            events.skip_subtree()  # Its dates are those of its rows.
        if node.tag in BLOCKS or node.tag == "br":
            runs.append(([], [node if event == "start" else node.getparent()]))
        elif event == "start":
            runs[-1][1].append(node)
        text = node.text if event == "start" else node.tail
        runs[-1][0].append(text or (event == "start" and node.tag == "time" and " ·") or "")
    return [(line, nodes) for texts, nodes in runs if (line := " ".join(" ".join(texts).split()))]


def _holds_data(table: Node) -> bool:
    return table.find(".//th") is not None or bool(
        [*islice(table.iter("tr"), MOST_ROWS, MOST_ROWS + 1)]
    )


def _dateline(text: str, nodes: list[Node], *, is_near: bool) -> tuple[bool, str] | None:
    """Whether the line dates an update, and its day, if it is a dateline."""
    if len(text) > LONGEST_DATELINE:
        return None
    day, before, after = first_day(text)
    for node in nodes:
        if stamp := iso_day(node.get("datetime") or node.get("content") or ""):
            if node.get("itemprop") == "datePublished" or "pubdate" in node.attrib:
                return False, stamp
            if not day:
                shown = " ".join(node.text_content().split())
                before, _, after = text.partition(shown or "·")
            day = stamp
            break
    named = " ".join(names(it) for it in [*nodes, *islice(nodes[0].iterancestors(), 1)])
    if not day or _OF_AN_EVENT.search(f"{before} {named}"):
        return None
    is_sentence = (len(before.split()) > 1 and text.endswith((".", "。"))) or after.endswith("。")
    is_update = bool(_UPDATED.search(before))
    is_said = is_update or _PUBLISHED.search(before) or _PUBLISHED.match(after.strip())
    if is_said and (not is_sentence or _PUBLISHED.match(before)):
        return is_update, day
    is_marked = _NAMED_A_DATELINE.search(named)
    is_bare = len(_ONLY_TIME.sub("", before + after)) < 3 and nodes[0].tag not in HEADINGS
    is_stamp = not before and re.match(r"\W*\d\d?:\d\d(?!\W*(?:to )?\d\d?:)", after)
    if is_near and not is_sentence and (is_marked or is_bare or is_stamp or _BYLINE.search(text)):
        return False, day
    return (False, day) if re.search(r"entry-date|post-date|published", named) else None
