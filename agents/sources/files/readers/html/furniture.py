"""Drops the parts of a page that say what they are: menus, sidebars, comments and the like."""

import re
from itertools import islice

from agents.sources.files.readers.html.tree import (
    BOXES,
    HEADINGS,
    Lengths,
    Node,
    erase,
    in_content,
    is_notes,
    lineage,
    names,
    walk,
    within,
    words,
)

LONGEST_SIGN_UP = 600

_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu"}
_ROLES |= {"menubar", "toolbar"}
_KINDS = (
    r"(?:side-?bar|(?<=t-)rail|comments?|commentlist|disqus|respond|related|(?:jp-)?relatedposts"
    r"|recommend(?:ed|ations?)-(?:articles|posts|stories|list|widget)|most-(?:read|popular|viewed)"
    r"|trending(?!-up|-down)|popular-posts|more-stories|read-next|onetrust|cybot|advert(?:isement)?"
    r"|(?:cookies?|consent|gdpr)-?(?:banner|bar|notice|consent|law|popup|message|box|dialog|wall)"
    r"|ad-(?:slot|unit|container|wrapper|banner)|outbrain|taboola|breadcrumbs?|pagination|navbox"
    r"|navbar|sharedaddy|sharing|(?:social|share)-(?:share|buttons?|links|icons|bar|tools)"
    r"|site-footer|modal|popup|sphinxsidebar|about-(?:the-)?author"
    r"|author-(?:bio|box|intro|description))"
)
_PLACE = r"(?:left|right|main|site|page|blog|post|entry|article|story|user|reader)-"
_NAMED = re.compile(
    rf"(?<!\S)(?:(?:{_PLACE})?{_KINDS}\b|(?:ads?|cookies?|consent|share|footer)(?!\S))"
)
_NAMED_IN_PART = re.compile(rf"(?<!has)(?<!with)(?<!no)-{_KINDS}\b|\bpromo\b")
_HEADED = re.compile(
    r"(?i)(?:related(?: (?:articles?|posts?|stories|links|news|content|reading|coverage))?"
    r"|most (?:read|popular|viewed)|(?:more|top|latest|recent|popular) (?:stories|posts|articles)"
    r"|you (?:may|might) also (?:like|enjoy)|read (?:next|more|also)|trending(?: now)?"
    r"|\d+ (?:comments?|responses?|replies)(?: (?:to|on) .*)?|(?:reader )?comments(?: \(\d+\))?"
    r"|leave a (?:reply|comment)|share this(?: \w+)?|about the authors?|newsletter"
    r"|関連(?:記事|リンク|ニュース)|(?:人気|おすすめ|新着|最新)の?記事|あわせて読みたい|コメント一覧)\W*"
)
_POINTER = re.compile(r"(?i)(?:related|read (?:more|next|also)|also read|関連記事)\s*[:：]")
_SIGN_UP = re.compile(r"(?i)newsletter|subscribe|sign[ -]?up|\bjoin\b|inbox|登録|購読")
_MAY_OUTWEIGH_THE_TEXT = re.compile(r"(?i)comment|disqus|cookie|consent|related|コメント|関連")
_PART_OF_THE_TEXT = re.compile(r"note|admonition|quote|fact|callout|info-?box|topic|warning|tip")
_CONTROLS = re.compile(
    r"\b(?:headerlink|hash-link|mw-editsection|mw-cite-backlink|footnote-back(?:ref)?|linenos?"
    r"|line-numbers-rows|skip-?link|math-jax-preview)\b"
)


def drop_furniture(body: Node, headline: Node | None) -> None:
    lengths = Lengths(body)
    spared = set(lineage(headline))
    for node in body.xpath("//main | //*[@role='main' or @itemprop='articleBody']")[:20]:
        spared.update(lineage(node))
    for node in walk(body, enters=lambda it: it.tag not in ("math", "svg")):
        if node in spared or not (len(node) or node.attrib or node.tag in (*BOXES, "button")):
            continue
        is_most = 2 * lengths.prose(node) > lengths.prose(body)
        if _is_control(node, lengths) or _is_furniture(node, lengths, is_most=is_most):
            erase(node)


def may_be_furniture(node: Node) -> bool:
    """Whether a name hints at it, as `news-sidebar` does, though it may be a style of the text."""
    return bool(_NAMED_IN_PART.search(names(node)))


def _is_control(node: Node, lengths: Lengths) -> bool:
    if node.tag == "button":
        opens_text = "aria-expanded" in node.attrib or node.get("role") == "tab"
        return not opens_text and node.getparent().tag not in (*HEADINGS, "p", "dt", "th", "td")
    if node.tag == "form":
        asks = node.xpath(".//input[@type='password' or @type='search' or @name='q' or @name='s']")
        asks += node.xpath(".//input[@type='email'][not(@value) or @value='']")
        return bool(asks) and lengths.text[node] < LONGEST_SIGN_UP
    if node.tag == "time" and node.get("class") == "updated":  # WordPress hides this second date.
        return getattr(node.getprevious(), "tag", "") == "time"
    if node.tag == "ul" and getattr(heading := node.getprevious(), "tag", "") in HEADINGS:
        return bool(_HEADED.fullmatch(words(heading))) and not node.xpath("li[not(.//a)]")
    if lengths.text[node] < LONGEST_SIGN_UP and node.tag in ("p", *BOXES):
        if _SIGN_UP.search(names(node)):  # A newsletter that was sent has such names too.
            return bool(_SIGN_UP.search(words(node)) or node.xpath(".//input"))
        if node.tag == "p" and 2 * lengths.links[node] > lengths.text[node]:
            return bool(_POINTER.match(words(node)))
    return bool(_CONTROLS.search(names(node)))


def _is_furniture(node: Node, lengths: Lengths, *, is_most: bool) -> bool:
    """Whether to drop the element. If it holds most of the prose (`is_most`), doubt keeps it."""
    if node.tag in ("nav", "dialog") or node.get("role") in _ROLES:
        return not is_most or node.tag == "dialog"
    is_aside = node.tag == "aside" or node.get("role") == "complementary"
    if is_aside and not _belongs_to_the_text(node, lengths):
        return True
    if node.tag in ("table", "td"):
        return not is_most and bool(re.search("sidebar|navbox", names(node)))
    if node.tag not in BOXES or is_notes(node) or within(node, "pre") or _is_a_section(node):
        return False
    if node.tag == "footer" and not within(node, "article", "blockquote", "figure"):
        return not is_most
    opening = next(iter(node), None)
    is_headed = opening is not None and opening.tag in HEADINGS and not (node.text or "").strip()
    named = names(node).replace("sidebar", "") if is_aside and _is_in_flow(node) else names(node)
    sign = _NAMED.search(named) or (is_headed and _HEADED.fullmatch(words(opening)))
    return bool(sign and (not is_most or _MAY_OUTWEIGH_THE_TEXT.search(sign[0])))


def _is_a_section(node: Node) -> bool:
    """Whether the element's id is made from its heading, as for a manual's chapter on comments."""
    name, heading = node.get("id"), next(node.iterchildren(*HEADINGS), None)
    if not name or heading is None:
        return False
    is_made = name == words(heading).lower().replace(" ", "-")
    has_permalink = any(it.get("href") == f"#{name}" for it in heading.iter("a"))
    return has_permalink or (is_made and not _HEADED.fullmatch(words(heading)))


def _belongs_to_the_text(aside: Node, lengths: Lengths) -> bool:
    """Whether an aside is a note, a pull quote or a box of facts."""
    is_marked = in_content(aside) and _PART_OF_THE_TEXT.search(names(aside))
    is_inside = is_marked or within(aside, "article") or _is_in_flow(aside)
    has_links = 3 * lengths.links[aside] > lengths.text[aside]
    is_teaser = aside.xpath(".//a and not(.//p or .//li or .//td or .//dd or .//blockquote)")
    return is_notes(aside) or (is_inside and not has_links and not is_teaser)


def _is_in_flow(node: Node) -> bool:
    """Whether the element stands between two paragraphs."""
    sides = (islice(node.itersiblings(preceding=it), 3) for it in (True, False))
    return all(any(it.tag == "p" for it in side) for side in sides)
