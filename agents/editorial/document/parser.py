"""The one set-up of the Markdown parser. Only `tree` and `spans` read its tokens.

It reads CommonMark with tables, strikethrough, footnotes, citation markers and bare addresses.
It has no HTML blocks: readers are shown HTML as text, so the Markdown between tags still counts.
The rules in `site` apply only to a text that is parsed as a site's.
"""

import re

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote.index import footnote_def

from agents.editorial.document.emphasis import InlineRule, cjk_emphasis
from agents.editorial.document.site import blocks as site

_ID = r"[A-Za-z0-9_-]+"
_ONE_MARKER = rf"\[\^{_ID}(?: *, *\^?{_ID})*+\]"
MARKER = re.compile(rf"{_ONE_MARKER}(?: *(?:, *)?{_ONE_MARKER})*+")
IN_TAG = "in_tag"
"""Set in the parser's environment while it reads the inside of a tag, where no other starts."""

_LABEL = r"[^\[\]^,\s]++"
_FOOTNOTE = re.compile(rf"\[\^({_LABEL})\]")
_NUMBER = re.compile(r"\[(\d{1,3})\](?!\(|\[[^\d^])")
# The inner bracket of [[1]](…), even if a definition is called 1, and the ! before a citation.
_NOT_SYNTAX = re.compile(r"(?<=\[)\[(?=\d{1,3}\]\][(\[])|!(?=\[\^|\[\[\d)")
# An HTML comment that goes on past its paragraph.
_OPEN_COMMENT = re.compile(r"^<!--", re.MULTILINE)
# Japanese puts no space after an address, so its letters count only at the start of a part.
_BARE_ADDRESS = re.compile(r"://(?:[!#-'*-;=?-Z^_a-z~À-ɏ]|(?<=[/=#])\w++|\([\w%,.-]*+\))++")
_DEEPEST_BLOCK = 16
_ENDS_PROSE = ["paragraph", "reference", "blockquote"]


def marker_ids(markers: str) -> list[str]:
    """The passage ids and footnote labels in a run of markers, each once."""
    return list(dict.fromkeys(re.findall(_LABEL, markers)))


class _Parser(MarkdownIt):
    """Reports every link as it was written, so that a view can judge it."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


def _read_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # The parser drops whatever is nested past its own limit.
    return state.level >= _DEEPEST_BLOCK and rules_block.paragraph(state, start, end, silent)


def _read_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # The parser drops cells past the header's width; they join the last one instead.
    first = len(state.tokens)
    found = rules_block.table(state, start, end, silent)
    cells: list[str] = []
    last = None
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            cells = escapedSplit(getLine(state, token.map[0]).strip().removeprefix("|"))
        elif token.type == "inline":
            last, cells = token, cells[1:]
        elif token.type == "tr_close" and last:
            last.content += "".join(f" | {cell.strip()}" for cell in cells if cell.strip())
    return found


def _read_footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    labelled = _FOOTNOTE.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(labelled) and footnote_def(state, start, end, silent)


def _read_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # The parser keeps a link's definition without the text that it was written in.
    if found := rules_block.reference(state, start, end, silent):
        state.tokens[-1].content = state.getLines(start, state.line, state.blkIndent, False).strip()
    return found


def _read_citation(state: StateInline, silent: bool) -> bool:
    here = state.src, state.pos, state.posMax
    found = MARKER.match(*here)
    if not found and (own := _FOOTNOTE.match(*here)):
        found = own if f":{own[1]}" in state.env.get("footnotes", {}).get("refs", {}) else None
    return found is not None and _take(state, silent, "citation", found[0])


def _read_number(state: StateInline, silent: bool) -> bool:
    # Markdown would read [1][2] as one link, to the second source.
    found = _NUMBER.match(state.src, state.pos, state.posMax)
    if silent or state.linkLevel or not found:
        return False
    return _take(state, silent, "number", found[0])


def _read_address(state: StateInline, silent: bool) -> bool:
    found = _BARE_ADDRESS.match(state.src, state.pos, state.posMax)
    scheme = found and re.search(r"https?$", state.pending[-5:])
    if silent or state.linkLevel or not found or not scheme:
        return False
    state.pending = state.pending.removesuffix(scheme[0])
    state.pos -= len(scheme[0])
    return _take(state, silent, "address", scheme[0] + found[0].rstrip(".,;:!?*_~'"))


def _read_tag(state: StateInline, silent: bool) -> bool:
    return IN_TAG not in state.env and rules_inline.html_inline(state, silent)


def _reading(pattern: re.Pattern[str], kind: str) -> InlineRule:
    def read(state: StateInline, silent: bool) -> bool:
        found = pattern.match(state.src, state.pos)
        return found is not None and _take(state, silent, kind, found[0])

    return read


def _take(state: StateInline, silent: bool, kind: str, text: str) -> bool:
    if not silent:
        state.push(kind, "", 0).content = text
    state.pos += len(text)
    return True


def _with_source(rule: InlineRule) -> InlineRule:
    """A rule like `rule` that also records, on its last token, the Markdown that it read."""

    def read(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        found = rule(state, silent)
        if len(state.tokens) > count:
            state.tokens[-1].meta["source"] = state.src[start : state.pos]
        return found

    return read


PARSER = _Parser("commonmark", {"inline_definitions": True})
PARSER.enable(["table", "strikethrough"]).disable("html_block")
PARSER.block.ruler.at("table", _read_table, {"alt": ["paragraph", "reference"]})
PARSER.block.ruler.before("table", "too_deep", _read_too_deep)
PARSER.block.ruler.before("table", "admonition", site.read_admonition, {"alt": _ENDS_PROSE})
PARSER.block.ruler.before("code", "indented", site.read_indented)
PARSER.block.ruler.before("blockquote", "alert", site.read_alert)
PARSER.block.ruler.at("reference", _read_definition)
PARSER.block.ruler.before("reference", "note", _read_footnote, {"alt": ["paragraph", "reference"]})
PARSER.use(cjk_emphasis)
PARSER.inline.ruler.at("backticks", _with_source(rules_inline.backtick))
PARSER.inline.ruler.at("link", _with_source(rules_inline.link))
PARSER.inline.ruler.at("image", _with_source(rules_inline.image))
PARSER.inline.ruler.at("html_inline", _read_tag)
PARSER.inline.ruler.before("link", "citation", _read_citation)
PARSER.inline.ruler.before("link", "not_syntax", _reading(_NOT_SYNTAX, "text"))
PARSER.inline.ruler.before("link", "number", _read_number)
PARSER.inline.ruler.push("address", _read_address)
PARSER.inline.ruler.push("open_comment", _reading(_OPEN_COMMENT, "html_inline"))
# The rules are compiled on first use, which is not safe in two threads at once.
PARSER.parse("text")
