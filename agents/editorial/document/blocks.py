"""A text as its outermost blocks, which a translation follows one for one."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from textwrap import indent
from typing import NamedTuple

from agents.editorial.document.front_matter.fields import with_field, worded_fields
from agents.editorial.document.parser import marker_ids
from agents.editorial.document.phrases import block_text
from agents.editorial.document.tree import Node, parse

_NOT_WORDED = ("code", "front_matter", "rule", "definition")
_CALL_OUT = re.compile(r"(?:!!!|\?\?\?\+?|===) ")
_TEMPLATE_OR_REFERENCE = re.compile(r"\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|(?<=\])\[[^\[\]^]+\]")
_SHOWN_ATTRIBUTE = re.compile(r"""\s(?:alt|title|caption)=(?:"[^"]*+"|'[^']*+')""")


class Block(NamedTuple):
    lines: range
    markdown: str
    worded: bool
    """False for code, front matter and the like, which are the same in any language."""
    margin: str = ""
    """The indentation of a site's call-out, whose text only looks like code."""
    field: str = ""
    """The name of the front matter's field, if this is the value of one."""


def blocks(text: str) -> list[Block]:
    document, found = parse(text), list[Block]()
    for node in document.blocks:
        markdown = document.source(node.lines).rstrip()
        if node.kind == "front_matter":
            fields = worded_fields(markdown)
            for name in fields:
                markdown = with_field(markdown, name, "")
            found.append(Block(node.lines, markdown, False))
            found += (Block(node.lines, it, True, field=name) for name, it in fields.items())
        elif (
            node.kind == "code"
            and not node.markup
            and found
            and _CALL_OUT.match(found[-1].markdown)
        ):
            found.append(Block(node.lines, node.text.rstrip(), True, "    "))
        else:
            found.append(Block(node.lines, markdown, node.kind not in _NOT_WORDED))
    return found


def with_blocks(text: str, new: Mapping[int, str]) -> str:
    """The text with the blocks of these numbers replaced. All else keeps its bytes."""
    lines, fields = list(parse(text).lines), {}
    for number, block in reversed(list(enumerate(blocks(text)))):
        if number in new and block.field:
            fields[block.field] = " ".join(new[number].split())
        elif number in new:
            span = slice(block.lines.start, block.lines.stop)
            old = "".join(lines[span])
            lines[span] = [indent(new[number], block.margin) + old[len(old.rstrip()) :]]
    text = "".join(lines)
    for name, value in fields.items():
        text = with_field(text, name, value)
    return text


def paired(original: str, translation: str) -> dict[int, int]:
    """For each block of the original that the translation has, the number of its counterpart."""
    ours, theirs = blocks(original), blocks(translation)
    old, new = ([_signature(it.markdown) for it in some] for some in (ours, theirs))
    pairs: dict[int, int] = {}
    for _, start, stop, first, last in SequenceMatcher(
        None, old, new, autojunk=False
    ).get_opcodes():
        pairs |= zip(range(start, stop), range(first, last), strict=False)
    tags, their_tags = ([it.tag for it in parse(text).blocks] for text in (original, translation))
    in_step = tags == their_tags and len(ours) == len(theirs)
    return {number: number for number in range(len(ours))} if in_step else pairs


def shape(markdown: str) -> list[tuple[str, str]]:
    return [(node.kind, node.tag) for node in parse(markdown).nodes]


def wording(markdown: str) -> str:
    """What a reader would read aloud, with a line for each paragraph, item and cell."""
    return "\n".join(filter(None, map(block_text, _leaves(markdown))))


def fixed_parts(markdown: str) -> Counter[str]:
    """What no translation may change: code, citations, addresses and tags."""
    parts = [node.text.strip() for node in parse(markdown).of_kind("code")]
    for span in (span for node in _leaves(markdown) for span in node.spans):
        if span.kind == "citation":
            parts += (f"[^{id_}]" for id_ in marker_ids(span.text))
        elif span.kind in ("link_open", "image", "address"):
            parts.append(span.target)
        elif span.kind in ("code", "tag"):
            parts.append(span.text)
    parts += _TEMPLATE_OR_REFERENCE.findall(markdown)
    return Counter(_SHOWN_ATTRIBUTE.sub("", part) for part in parts if part)


def _leaves(markdown: str) -> list[Node]:
    return parse(markdown).of_kind("heading", "paragraph", "cell")


def _signature(markdown: str) -> tuple[object, ...]:
    return *shape(markdown), *sorted(fixed_parts(markdown))
