"""HTML as the text that a reader would see. Every rich kind of file is read through this."""

import re
from collections.abc import Iterable, Iterator

from agents.editorial.characters import WIDE
from agents.sources.files.layout.elements import Element, visible_elements
from agents.sources.files.layout.marks import lowered, raised, with_fractions
from agents.sources.files.layout.maths import formula
from agents.sources.files.layout.numbering import numeral
from agents.sources.files.layout.tables import Cell, table_text, unmerged

WIDEST_CELL = 1000
LONG_CELL = 1000
"""A table with one cell this long that holds most of its text only arranges the page."""

_BLOCKS = {"p", "div", "section", "article", "main", "header", "footer", "nav", "address", "center"}
_BLOCKS |= {"figure", "figcaption", "details", "summary", "dl", "dt", "dd", "form", "fieldset"}
_BLOCKS |= {"legend", "caption", "tr", "td", "th", "hr", "li", "text", "tspan"}
_KEPT_SPACE = "\0"
"""Stands for a space in code or in a blank cell until the other spaces have been tidied."""
_SPACES = re.compile(r"[ \t\r\n\f]+")
_WRAP_IN_JAPANESE = re.compile(rf"(?<={WIDE})\n(?={WIDE})")
_ATTRIBUTION = re.compile(r"[—―–]|--")
_ATTRIBUTION_BELOW = re.compile(rf"^(> .*+)\n\n(?={_ATTRIBUTION.pattern})", re.MULTILINE)
_ALIGNED = re.compile(r"vertical-align\s*:\s*(super|sub)", re.IGNORECASE)
_NOTE_NUMBER = re.compile(r"\s*\d{1,3}\s*")
_NOTE_NAME = re.compile(r"(?i)#_?(?:fn|ftn|edn|ref|cite)|note|\bfn")
_SHOWN_AS_BLOCK = re.compile(r"(?i)display\s*:\s*(?:block|flex|grid|table)")
_NUMBERINGS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_UNWORDED_INPUTS = {"hidden", "password", "submit", "button", "reset", "image", "range", "color"}


def visible_text(html: str) -> str:
    text = with_fractions(_tidy(_inside(visible_elements(html))))
    return _ATTRIBUTION_BELOW.sub(r"\1\n", text).replace(_KEPT_SPACE, " ")


def code_span(code: str) -> str:
    return f"`` {code} ``" if "`" in code else f"`{code}`"


def _inside(element: Element) -> str:
    texts = [""]
    for child in element.children:
        if text := _text(child):
            if isinstance(child, Element) and text[0].isdecimal():
                text = _apart(texts[-1], text, child)
            texts.append(text)
    return "".join(texts)


def _apart(before: str, number: str, element: Element) -> str:
    """Text that opens with a digit, kept off what is before it, as the site's style sheet would."""
    link, classes = element.attributes.get("href", ""), element.attributes.get("class", "")
    is_note = _NOTE_NAME.search(classes) or (
        "#" in link and (before[-1:].strip() or _NOTE_NAME.search(link))
    )
    if is_note and _NOTE_NUMBER.fullmatch(number):
        return raised(number)
    # A word processor splits a number only where its style or language changes.
    is_box = link or classes or (element.tag in ("span", "label") and not element.attributes)
    return f"; {number}" if is_box and before[-1:].isdecimal() else number


def _text(node: Element | str) -> str:
    if isinstance(node, str):
        return _SPACES.sub(" ", _WRAP_IN_JAPANESE.sub("", node))
    match node.tag:
        case tag if tag in _BLOCKS:
            return _block(_inside(node))
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            words = " ".join(_inside(node).split())
            return _block(words and f"{'#' * int(node.tag[1])} {words}")
        case "br":
            return "\n" + _inside(node)
        case "ul" | "ol" | "menu":
            return _block("".join(_items(node)))
        case "table":
            return _block(_table(node))
        case "blockquote" | "aside":
            return _block(_set_apart(node))
        case "pre":
            return _block(_code(node))
        case "math":
            return formula(node).strip()
        case "q":
            return f"“{_inside(node)}”"
        case "rt" | "rp":  # A reading above a Japanese word would break the sentence.
            return ""
        case "time":
            return _inside(node) or node.attributes.get("datetime", "")
        case "input" | "select" | "textarea" | "button":
            return f" {_value(node)} "
    return _in_line(node)


def _block(text: str) -> str:
    return f"\n\n{text}\n\n"


def _tidy(text: str) -> str:
    if "\n" not in text and "  " not in text:  # This only saves time in a long table.
        return text.strip()
    lines = (line.strip() for line in re.sub("  +", " ", text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def _in_line(element: Element) -> str:
    text, style = _inside(element), element.attributes.get("style", "")
    if _SHOWN_AS_BLOCK.search(style):
        return _block(text)
    position = aligned[1][:3].lower() if (aligned := _ALIGNED.search(style)) else element.tag
    if position == "sup":
        return raised(text)
    return lowered(text) if position == "sub" else text


def _items(listing: Element) -> Iterator[str]:
    step = -1 if "reversed" in listing.attributes else 1
    number = listing.number("start", len(listing.elements) if step < 0 else 1)
    style = _NUMBERINGS.get(listing.attributes.get("type", ""), "decimal")
    for child in listing.children:
        if isinstance(child, str) or child.tag != "li":
            yield _text(child)
            continue
        number = child.number("value", number)
        mark = f"{numeral(number, style)}." if listing.tag == "ol" else "-"
        text = _inside(child).strip()
        yield _block(text if text[:1] in ("", "#", "|", _KEPT_SPACE) else f"{mark} {text}")
        number += step


def _table(table: Element) -> str:
    captions: list[str] = []
    rows = list(_rows(table, captions))
    texts = [cell.text for row in rows for cell in row if cell.text]
    if any(row[1:] for row in rows) and not _only_arranges(table, texts):
        texts = [table_text(list(unmerged(rows))).replace("|  ", f"| {_KEPT_SPACE}")]
    return "".join(map(_block, [*captions, *texts]))


def _rows(group: Element, captions: list[str]) -> Iterator[list[Cell]]:
    """The rows, however they are wrapped. Text that is in no cell is added to `captions`."""
    for child in sorted(group.children, key=lambda it: getattr(it, "tag", "") == "tfoot"):
        if isinstance(child, str) or child.tag == "table":
            captions.append(_text(child))
        elif child.tag == "tr":
            yield list(_cells(child.children, captions))
        elif child.tag == "caption" or not any(child.find("tr")):
            captions.append(_text(child))
        else:
            rows = list(_rows(child, captions))
            for n, row in enumerate(rows):  # A merged cell ends with its group, such as the head.
                yield [it._replace(rows=min(it.rows, len(rows) - n)) for it in row]


def _cells(nodes: Iterable[Element | str], captions: list[str]) -> Iterator[Cell]:
    for node in nodes:
        if isinstance(node, Element) and node.tag in ("td", "th"):
            columns = min(max(node.number("colspan", 1), 1), WIDEST_CELL)
            yield Cell(_tidy(_inside(node)), columns, node.number("rowspan", 1) or 2**31)
        elif isinstance(node, Element) and node.tag != "table" and any(node.find("td")):
            yield from _cells(node.children, captions)
        else:
            captions.append(_text(node))


def _only_arranges(table: Element, texts: list[str]) -> bool:
    """Whether the table lays out a page or a mail, and its rows and columns mean nothing."""
    longest = max(texts, key=len, default="")
    if table.attributes.get("role") in ("presentation", "none"):
        return any("\n\n" in text for text in texts)
    is_most = len(longest) > max(LONG_CELL, sum(map(len, texts)) / 2)
    return (is_most or bool(re.search(r"(?m)^#+ .*\n\n", longest))) and not any(table.find("th"))


def _set_apart(element: Element) -> str:
    """A quotation and its attribution as one block. An aside is a quotation if it is signed."""
    text = _tidy(_inside(element))
    lines = [line.removeprefix("> ") for line in text.split("\n") if line]
    if lines and (element.tag == "blockquote" or _ATTRIBUTION.match(lines[-1])):
        return "\n".join(f"> {line}" for line in lines)
    return text


def _code(element: Element) -> str:
    # Indented, a comment in code cannot pass for a heading.
    lines = (line.rstrip() for line in _verbatim(element).split("\n"))
    return "\n".join(line and f"    {line}".replace(" ", _KEPT_SPACE) for line in lines)


def _verbatim(node: Element | str) -> str:
    if isinstance(node, str):
        return node
    text = "".join(map(_verbatim, node.children))
    ends_line = node.tag == "br" or (node.tag in _BLOCKS and not text.endswith("\n"))
    return raised(text) if node.tag == "sup" else text + "\n" * ends_line


def _value(field: Element) -> str:
    """What a field of a form shows."""
    kind = field.attributes.get("type", "").lower()
    if field.tag == "select":
        options = list(field.find("option"))
        chosen = [it for it in options if "selected" in it.attributes] or options[:1]
        return "; ".join(map(_inside, chosen))
    if field.tag != "input":
        return _inside(field)
    if kind in ("checkbox", "radio"):
        return "☑" if "checked" in field.attributes else "☐"
    return "" if kind in _UNWORDED_INPUTS else _text(field.attributes.get("value", ""))
