"""The parser's rules for admonitions, tabs and indented prose. They apply only to a site's text."""

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine

from agents.editorial.document.site.tags import CAPTION, CITE

ENCLOSED = "enclosed"
"""In the parser's environment for a site's text: the lines on which an indent is only layout."""

_ADMONITION = re.compile(
    r"""(?:(?:!!!|\?\?\?\+?)[ ]*+(?=[\w"])(?:[\w-]++[ ]*+)*+|===[+!]{0,2}[ ]++(?=["']))
        (?:"(.*)"|'(.*)')?""",
    re.VERBOSE,
)
_BARE_TITLE = re.compile(r"(?:!!!|\?\?\?\+?) *+[a-z-]++ ++([^\"]*+)", re.IGNORECASE)
_COLONS = re.compile(r"(?::{3,}+|/{3,}+) *+[\w.-]*+ *+(?:\[(.*)\]|\|? *+(.*))")
# What mkdocstrings takes under `::: module`.
_SETTINGS = re.compile(r"(?:options|handler|selection|rendering):")
_ALERT = re.compile(r"\[![A-Za-z]++\][+-]?")


def read_admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads the line that opens or closes one, and a body that is indented under it."""
    if ENCLOSED not in state.env or state.is_code_block(start):
        return False
    line = getLine(state, start).rstrip()
    indents = _BARE_TITLE.fullmatch(line) or _ADMONITION.fullmatch(line)
    found = indents or _COLONS.fullmatch(line)
    if not found and not CAPTION.fullmatch(CITE.sub("", line)):
        return False
    if silent:
        return True
    if title := "".join(found.groups("")) if found else line:
        state.push("paragraph_open", "p", 1).map = [start, start + 1]
        state.push("inline", "", 0).content = title
        state.push("paragraph_close", "p", -1)
    state.line = start + 1
    body = state.skipEmptyLines(start + 1)
    if body >= end or state.sCount[body] <= state.sCount[start]:
        return True
    if indents or (found and line.strip(":/") and not _SETTINGS.match(getLine(state, body))):
        _read_from(state, body, end, min(state.sCount[body], state.sCount[start] + 4))
    return True


def read_indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads as prose what is indented only because it stands between two tags."""
    if start not in state.env.get(ENCLOSED, ()) or not state.is_code_block(start):
        return False
    _read_from(state, start, end, state.sCount[start])
    return True


def read_alert(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads `> [!NOTE]` and its lines as the author's own words, which quote nobody."""
    line, first = getLine(state, start), len(state.tokens)
    if ENCLOSED not in state.env or not _ALERT.match(line[1:].lstrip()):
        return False
    if not rules_block.blockquote(state, start, end, silent):
        return False
    del state.tokens[first], state.tokens[-1]
    for token in state.tokens[first : first + 2]:
        token.content = _ALERT.sub("", token.content, count=1)
    return True


def _read_from(state: StateBlock, start: int, end: int, indent: int) -> None:
    """Reads the blocks that are indented this far, as if they were not."""
    outer, state.blkIndent = state.blkIndent, indent
    state.level += 1
    state.md.block.tokenize(state, start, end)
    state.level -= 1
    state.blkIndent = outer
