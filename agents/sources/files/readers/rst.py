"""reStructuredText, with the header of a PEP. No file is included, and raw markup is left out."""

import re
from html import escape
from textwrap import dedent
from typing import TYPE_CHECKING

from agents.sources.files.decoding import decoded
from agents.sources.files.layout.html import code_span, visible_text
from agents.sources.files.readers import LARGEST_FILE, Reading

if TYPE_CHECKING:
    from docutils.nodes import Element, Node, document

ERROR = 3
"""The level of message from which the parser leaves the text in question out of its tree."""

_TAGS = {
    **dict.fromkeys(("paragraph", "caption", "rubric", "subtitle", "line_block", "term"), "p"),
    **dict.fromkeys(("literal_block", "doctest_block", "math_block"), "pre"),
    "block_quote": "blockquote",
    "bullet_list": "ul",
    "list_item": "li",
    "option_list_item": "li",
    "superscript": "sup",
    "subscript": "sub",
    "table": "table",
    "row": "tr",
}
_AROUND = {
    "attribution": "<p>— {}</p>",
    "line": "{}<br>",
    "classifier": "({})",
    "option": "{} ",
    "option_argument": " {}",
    "citation_reference": "[{}]",
}
_NUMBERINGS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_UNSEEN = {"comment", "substitution_definition", "raw", "image", "label"}
_CODE_DIRECTIVES = {"code", "code-block", "sourcecode", "doctest", "testcode", "testoutput"}
_UNREAD_DIRECTIVES = {"include", "literalinclude", "raw", "role", "toctree", "index", "highlight"}
_DIRECTIVE = re.compile(r"\.\. +([\w:.+-]+?) ?::(.*)\n?((?: +:[\w-]+:(?: .*)?(?:\n|\Z))*)")
_ROLE = re.compile(r"(?::([\w:.+-]+):)?`[~!]?(.+?)(?:\s<[^<>]*>)?`(?::[\w:.+-]+:)?", re.DOTALL)
_HEADER = re.compile(r"(?:[A-Za-z-]+:.*\n(?:[ \t]+\S.*\n)*+){2,}+(?:\n|\Z)")


def read_rst(content: bytes) -> Reading:
    tree = _parsed(decoded(content))
    fields = _opening_fields(tree)
    date = fields.get("date") or fields.get("created", "")
    return Reading(visible_text(_html(tree, tree)), fields.get("title", ""), date)


def _parsed(text: str) -> "document":
    from docutils.frontend import get_default_settings
    from docutils.parsers.rst import Parser
    from docutils.utils import new_document

    settings = get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5  # Never print, and never give up.
    settings.syntax_highlight = "none"
    settings.line_length_limit = LARGEST_FILE
    tree = new_document("source", settings)
    Parser(rfc2822=bool(_HEADER.match(text + "\n"))).parse(text, tree)
    return tree


def _opening_fields(tree: "document") -> dict[str, str]:
    """The fields that stand before the first paragraph, by their names in lower case."""
    from docutils import nodes

    for node in tree.findall(nodes.Element):
        if isinstance(node, nodes.field_list):
            pairs = (field.children for field in node.children)
            return {name.astext().lower(): body.astext() for name, body in pairs}
        if isinstance(node, nodes.paragraph) and node.parent.tagname in ("section", "document"):
            break
    return {}


def _html(node: "Node", tree: "document", depth: int = 0) -> str:
    """The node as plain HTML. `depth` is the number of sections around it."""
    from docutils import nodes

    if not isinstance(node, nodes.Element):
        return escape(node.astext())
    if (kind := node.tagname) in _UNSEEN:
        return ""
    inside = "".join(_html(child, tree, depth + (kind == "section")) for child in node.children)
    match kind:
        case "system_message":
            return _rejected(node, depth)
        case "problematic":
            return escape(_role_text(node.astext()))
        case "literal":
            return escape(code_span(node.astext()))
        case "substitution_reference" if meaning := tree.substitution_defs.get(node["refname"]):
            return escape(meaning.astext())
        case "title":
            tag = f"h{min(depth, 6)}" if isinstance(node.parent, nodes.section) else "p"
            return f"<{tag}>{inside}</{tag}>"
        case "footnote_reference":
            return f"[^{escape(node.get('refname', '#'))}]"
        case "footnote" | "citation":
            label = ("^" if kind == "footnote" else "") + "".join(node["names"] or "#")
            return _opened_with(f"[{escape(label)}]:", inside)
        case "field":
            name, body = (_html(child, tree, depth) for child in node.children)
            return _opened_with(f"{name}:", body)
        case "entry":
            columns, rows = (1 + node.get(more, 0) for more in ("morecols", "morerows"))
            return f"<td colspan={columns} rowspan={rows}>{inside}</td>"
        case "enumerated_list":
            style = _NUMBERINGS.get(node["enumtype"], "1")
            return f"<ol start={node.get('start', 1)} type={style}>{inside}</ol>"
        case _ if isinstance(node, nodes.Admonition) and kind != "admonition":
            return _opened_with(f"{kind.capitalize()}:", inside)
        case _ if kind in _TAGS:
            return f"<{_TAGS[kind]}>{inside}</{_TAGS[kind]}>"
    return _AROUND.get(kind, "{}").format(inside)


def _opened_with(label: str, html: str) -> str:
    if html.startswith("<p>"):
        return f"<p>{label} {html.removeprefix('<p>')}"
    return f"<p>{label}</p>{html}"


def _role_text(written: str) -> str:
    """The words of a role that the parser does not know, such as Sphinx's `:ref:`."""
    if not (role := _ROLE.fullmatch(written)):
        return written
    numbered = role[1] in ("pep", "rfc") and role[2][0].isdigit()
    return f"{role[1].upper()} {role[2].partition('#')[0]}" if numbered else role[2]


def _rejected(message: "Element", depth: int) -> str:
    """The text that an error message quotes, such as an unknown directive or a ragged table."""
    from docutils import nodes

    quoted = message.next_node(nodes.literal_block)
    if quoted is None or message["level"] < ERROR:
        return ""
    text = quoted.astext()
    if not (directive := _DIRECTIVE.match(text)):
        return f"<pre>{escape(text)}</pre>"
    name, body = directive[1].lower(), dedent(text[directive.end() :])
    if name in _UNREAD_DIRECTIVES:
        return ""
    if name in _CODE_DIRECTIVES:
        return f"<pre>{escape(body)}</pre>"
    # The name says what a bare argument means, as in "deprecated: 3.2".
    argument = directive[2].strip()
    tree = _parsed(f"{name}: {argument}\n{body}" if argument else body)
    return _html(tree, tree, depth)
