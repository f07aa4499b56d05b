"""Which elements of HTML a reader does not see, or sees struck out."""

import re
from collections.abc import Mapping

_NEVER_SHOWN = {"script", "style", "template", "title", "datalist", "iframe", "annotation"}
_NEVER_SHOWN |= {"annotation-xml", "mphantom"}
_STRUCK = {"s", "del", "strike"}
_STRUCK_STYLE = re.compile(r"line-through|strikethrough", re.IGNORECASE)
_UNSEEN_STYLE = re.compile(
    r"""(?<![\w-]) (?: display \s*:\s* none | visibility \s*:\s* (?:hidden|collapse)
                     | text-decoration (?:-line)? \s*: [^;]* line-through
                     | (?:left|text-indent) \s*:\s* -\d{4} )""",
    re.VERBOSE | re.IGNORECASE,
)
# KaTeX draws each formula twice, and the MathML is the one that can be read.
_UNSEEN_CLASSES = {"line-through", "text-decoration-line-through", "strikethrough", "katex-html"}
_HIDING_CLASSES = {"hidden", "d-none", "is-hidden"}
_SHOWN_ON_SOME_SCREENS = re.compile(r":(?:block|inline|flex|grid|table)|\bd-(?:sm|md|lg|x+l)-")


def is_struck(tag: str, attributes: Mapping[str, str]) -> bool:
    """Whether an unseen element is struck out, and not hidden."""
    looks = f"{attributes.get('class')} {attributes.get('style')}"
    return tag in _STRUCK or bool(_STRUCK_STYLE.search(looks))


def is_unseen(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in _NEVER_SHOWN or tag in _STRUCK:
        return True
    if not attributes:
        return False
    classes = attributes.get("class", "")
    if "mathml" in classes:  # Hidden only because a picture of the formula is shown.
        return False
    names = classes.split()
    return bool(
        attributes.get("hidden", "until-found") != "until-found"
        or _UNSEEN_STYLE.search(attributes.get("style", ""))
        or not _UNSEEN_CLASSES.isdisjoint(names)
        or (not _HIDING_CLASSES.isdisjoint(names) and not _SHOWN_ON_SOME_SCREENS.search(classes))
    )
