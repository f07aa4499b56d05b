"""The tags of Hugo, Zola, Liquid, Jinja and JSX: their form, and what they give a reader."""

import re
from html import escape, unescape

BY_NAME = "ref:"
"""Starts the address of a page that is to be found by its name, anywhere in the site."""
CAPTION = re.compile(r'<wbr caption="([^"]*+)">')
"""Stands for a tag that has a caption. It is no claim in a draft, and is kept in a source."""
CITE = re.compile(r'<wbr cite="([^"]*+)">')
"""Stands for the link that a quote tag gives as its source."""

NEW_PARAGRAPH = r"\n[ \t]*+\n(?=[^\s%>}/])"
"""Where a tag that is still open is taken for a slip, so that it hides no more text."""
_INSIDE = rf"(?:(?!{NEW_PARAGRAPH})[\s\S])"
# Each form gives up at its own next opening, so tags that are never closed take linear time.
TEMPLATE = rf"""(?:
      \{{\{{< (?:(?!\{{\{{<|>\}}\}}){_INSIDE})*+ >\}}\}}
    | \{{%    (?:(?!\{{%|%\}}){_INSIDE})*+ %\}}
    | \{{\{{  (?:(?!\{{\{{|\}}\}}){_INSIDE})*+ \}}\}}
)"""
# Nested up to eight deep.
BRACES = r"\{(?:[^{}]++|" * 7 + r"\{[^{}]*+\}" + r")*+\}" * 7
_VALUE = rf"""(?:"(?:{TEMPLATE}|(?!"){_INSIDE})*+" | '[^']*+' | {BRACES} | [^\s"'<>{{]++)"""
_PROPERTY = rf"\s++ (?:[\w:.@-]++ (?:\s*+=\s*+{_VALUE})?+ | {BRACES})"
ELEMENT = rf"</?> | </?[A-Za-z][\w.-]*+ (?:{_PROPERTY}){{0,100}}+ \s*+ /?>"

_TEMPLATE = re.compile(TEMPLATE, re.VERBOSE)
_COMPUTED = re.compile(rf"""(=\s*+{_VALUE}(?<!\}})) | \s(?:[\w:.@-]++=)?{BRACES}""", re.VERBOSE)
_NAME = re.compile(r"(?:\{\{[<%]?|\{%|<)-?\s*+(/|end(?=\w*+\s*+-?%\}))?\s*+([\w./-]*\w)?(\()?")
_CAPTIONS = re.compile(r"""\s*+\b(?:title|caption)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|`([^`]*+)`)""")
_ADMONITION = re.compile(r"\W++(?:include )?[\w/]*?(?:note|tip|warning|important|alert|callout)\b")
_CONTENT = re.compile(r"""\s(?:content|text|message)=(["'])(.*?)\1""", re.DOTALL)
_TARGET = re.compile(r"""\s(?:to|href)=("[^"]*+"|'[^']*+')""")
_QUOTE = re.compile(r"(?:\{\{[<%]|\{%)-?\s*+(?:block-?)?quote\b(?!-)|<(?:Block[Qq]|Q)uote\b")
_QUOTE_LINK = re.compile(
    r"""\b(?:link|url|href|cite|source|src)\s*+=\s*+["']([^"'\s]*/[^"'\n]*+|[^"'\n]+\.[a-z]{2,4})["']"""
    r"""|(https?://[^\s"']++)"""
)
_QUOTED = r"""["'`]([^"'`]*+)["'`]"""
_ADDRESSES = {
    rf"\{{\{{[<%]\s*+(?:rel)?ref\s++(?:path=)?(?:{_QUOTED}|([^\s>%]++))": BY_NAME,
    r"\{%-?\s*+post_url\s++/?([^\s%]++)": BY_NAME,
    rf"\{{%-?\s*+link\s++(?:{_QUOTED}|([^%{{]+?)\s*+-?%)": "/",
    rf"\{{\{{-?\s*+{_QUOTED}\s*+\|\s*+(?:(?:relative_|absolute_)?url|prepend:\s*+site\.)": "/",
    rf"\{{\{{-?\s*+get_url\(path={_QUOTED}": "/",
}
_SITE_ROOT = re.compile(
    r"(?:\{\{-?\s*+(?:site\.(?:base)?url|(?:config\.)?base_(?:url|path))\s*+-?\}\})++/?(?=(\{%)?)"
)


def name_of(tag: str) -> tuple[str, bool]:
    """The name that pairs a tag with its other half, and whether it is the closing one."""
    found = _NAME.match(tag)
    assert found
    # Zola closes every call with a bare `end`.
    name = "" if found[3] else (found[2] or "").lower()
    return tag[0] + name, bool(found[1])


def words_of(tag: str) -> str:
    """What a tag shows: the text of an admonition that is given as a parameter, or a caption."""
    if _ADMONITION.match(tag) and (content := _CONTENT.search(tag)):
        return " ".join(_TEMPLATE.sub("", content[2]).split())
    words = " ".join(word for found in _CAPTIONS.findall(tag) for word in "".join(found).split())
    words = escape(unescape(_TEMPLATE.sub("", words))).replace("|", "&#124;")
    return words and f'<wbr caption="{words}">'


def is_quote(tag: str) -> bool:
    return bool(_QUOTE.match(tag))


def cite_of(quote_tag: str) -> str:
    found = _QUOTE_LINK.search(quote_tag)
    return f'<wbr cite="{escape(found[1] or found[2])}">' if found else ""


def is_component(element: str) -> bool:
    return bool(re.match(r"</?(?:>|[A-Z]\w*?[a-z]|\w+\.)", element))


def as_html(element: str) -> str:
    """A tag of HTML or JSX as plain HTML, on one line. A component leaves only its caption."""
    if re.match(r"</?Link\b", element):
        target = _TARGET.search(element)
        return f"<a href={target[1]}>" if target and not element.endswith("/>") else "</a>"
    if is_component(element):
        return words_of(element)
    if "{" in element:
        element = with_addresses(_COMPUTED.sub(lambda found: found[1] or "", element))
    return re.sub(r"\s++", " ", element)


def with_addresses(destination: str) -> str:
    """A link's destination, with each template tag replaced by the address that it stands for."""
    rooted = _SITE_ROOT.sub(lambda found: "" if found[1] else "/", destination)
    return _TEMPLATE.sub(lambda found: _address(found[0]), rooted)


def _address(tag: str) -> str:
    for pattern, start in _ADDRESSES.items():
        if found := re.match(pattern, tag):
            path = re.sub(r"[\s()]", lambda it: f"%{ord(it[0]):02X}", "".join(found.groups("")))
            if re.match(r"#|@/|https?:", path):
                return path
            return start + (path.lstrip("/") if start == "/" else path)
    # Only the site knows the value. The braces stay, so that the link is reported as not followed.
    return "{{" + re.sub(r"[^\w.]+", "-", tag).strip("-") + "}}"
