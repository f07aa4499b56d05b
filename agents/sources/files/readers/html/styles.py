"""The simple rules in a page's own `style` elements that hide, strike or raise text."""

import re
from collections import defaultdict
from collections.abc import Iterator

from agents.sources.files.layout.visibility import is_unseen
from agents.sources.files.readers.html.tree import DEEPEST, Node

MOST_RULES_FOR_A_NAME = 20
LONGEST_RULE = 1000

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_A_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_STEP = r"(?:[a-z][\w-]*+|[.#][\w-]++)(?:[.#][\w-]++)*+"
_SIMPLE_SELECTOR = re.compile(rf"{_STEP}(?: (?:> )?{_STEP}){{0,4}}", re.IGNORECASE)
_NAME = re.compile(r"[.#]?[\w-]+")
_SHOWS = re.compile(r"display\s*:\s*+(?!none)|visibility\s*:\s*visible", re.IGNORECASE)
_STRIKES_OR_RAISES = re.compile(r"line-through|vertical-align\s*:\s*su", re.IGNORECASE)
_PRINT_ONLY = re.compile(r"(?:@media )?(?:only )?print\b[^,]*", re.IGNORECASE)


def apply_styles(page: Node) -> None:
    """Copies each such rule into the `style` of the elements that it selects."""
    rules: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
    shown: set[str] = set()
    for selectors, declarations, is_conditional in _rules(page):
        if is_unseen("", {"style": declarations}) or _STRIKES_OR_RAISES.search(declarations):
            for selector in filter(_SIMPLE_SELECTOR.fullmatch, [] if is_conditional else selectors):
                steps = selector.split()
                rules[_names_in(steps[-1])[-1]].append((steps, declarations[:LONGEST_RULE]))
        elif _SHOWS.search(declarations):
            # What another rule may show, as a tab or on a wider screen, is there to be read.
            for selector in selectors:
                if is_conditional or not _NAME.fullmatch(selector):
                    shown.update(_own_names(selector.split()[-1]))
    for node in page.iter() if rules else ():
        for name in _names_of(node):
            for steps, declarations in rules.get(name, [])[:MOST_RULES_FOR_A_NAME]:
                own = node.get("style", "")
                may_show = _SHOWS.search(own) or not shown.isdisjoint(_own_names(steps[-1]))
                stands = not may_show or _STRIKES_OR_RAISES.search(declarations)
                if stands and _selects(steps, node):
                    node.set("style", f"{own};{declarations}")
                    break


def _rules(page: Node) -> Iterator[tuple[list[str], str, bool]]:
    """Each rule's selectors and declarations, and whether it holds only on some screens."""
    for sheet in page.iter("style"):
        media = sheet.get("media", "all").strip().lower()
        if _PRINT_ONLY.fullmatch(media):
            continue
        opened = [] if media in ("", "all", "screen") else [media]
        for text, brace in _UP_TO_A_BRACE.findall(_COMMENT.sub("", sheet.text or "")):
            if brace == "{":
                opened.append(" ".join(text.rpartition(";")[2].replace(">", " > ").split()))
            elif opened:
                selectors = opened.pop().split(",")
                if not (opened and _PRINT_ONLY.fullmatch(opened[0])):
                    yield [it.strip() for it in selectors if it.strip()], text, bool(opened)


def _names_in(step: str) -> list[str]:
    return _NAME.findall(step.partition(":")[0].partition("[")[0]) or ["*"]


def _own_names(step: str) -> list[str]:
    """The classes and id in a step of a selector, or else its tag."""
    return [name for name in _names_in(step) if name[0] in ".#"] or _names_in(step)


def _names_of(node: Node) -> set[str]:
    return {node.tag, f"#{node.get('id')}", *(f".{it}" for it in node.get("class", "").split())}


def _selects(steps: list[str], node: Node, reach: int = 1) -> bool:
    """Whether the last step matches the element or, within reach, one around it, and so on back."""
    if not steps:
        return True
    if steps[-1] == ">":
        return _selects(steps[:-1], node)
    for _ in range(reach):
        if node is None:
            break
        if _names_of(node).issuperset(_names_in(steps[-1])):
            return _selects(steps[:-1], node.getparent(), DEEPEST)
        node = node.getparent()
    return False
