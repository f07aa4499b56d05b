"""Parses Markdown into runs of text, with the links, footnotes and markers that cite for them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from html import unescape
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from agents.editorial.document.markdown import MARKER, AsWritten

Cites = tuple[str, ...]

_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]++)\]")
_NUMBERED_REFERENCE = re.compile(r"\[(\d{1,3})\](?!\(|\[[^\d^])")
_BRACKETED_LABEL = re.compile(r"\[\d{1,3}\]\][(\[]")
# Japanese puts no space after an address, so its letters count only at the start of a part.
_BARE_ADDRESS = re.compile(r"://(?:[!#-'*-;=?-Z^_a-z~À-ɏ]|(?<=[/=#])\w++|\([\w%,.-]*+\))++")
_NOT_A_SOURCE = re.compile(r"$|#|(?!https?:|file:)[a-z][a-z\d+-]+:", re.IGNORECASE)
_ONLY_CITES = re.compile(
    r"[\[(（【^*※]+\d{1,3}[\])）】]*|[¹²³⁴⁵⁶⁷⁸⁹⁰†‡↗]+|(?:https?://|www\.)\S+", re.IGNORECASE
)
_MAY_ONLY_CITE = re.compile(r"\d{1,3}|\[?(?:source|ref|link|出典|参考) ?\d{0,3}\]?", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(r" ?[a-z%％]|[ァ-ヿ一-鿿]|[,.]\d")
_UNSEEN_HTML = re.compile(r"<(?:!--|(?:script|style|pre)\b)", re.IGNORECASE)
_HTML_LINK = re.compile(r"""<a\s[^>]*?\bhref=["']([^"']*)""", re.IGNORECASE)
_HTML_BREAK = re.compile(r"</?(?:br|p|div|li|t[dh]|h\d)\b", re.IGNORECASE)


class Run(NamedTuple):
    text: str
    """Empty for a citation that has no words of its own."""
    line: int
    cites: Cites = ()


def parse(markdown: str) -> tuple[list[Token], dict[str, Cites]]:
    """The tokens outside footnotes, and what each footnote links to."""
    body: list[Token] = []
    footnotes: dict[str, list[str]] = {}
    labels: list[str] = []
    for token in _parser().parse(markdown.removeprefix("\ufeff")):
        if token.type == "footnote_reference_open":
            labels.append(token.meta["label"])
            footnotes.setdefault(labels[-1], [])
        elif token.type == "footnote_reference_close":
            labels.pop()
        elif not labels:
            body.append(token)
        elif token.type == "inline":
            footnotes[labels[-1]] += (cite for run in runs(token, None) for cite in run.cites)
    return body, {label: tuple(dict.fromkeys(cites)) for label, cites in footnotes.items()}


def runs(inline: Token, footnotes: Mapping[str, Cites] | None) -> list[Run]:
    """With no `footnotes`, only links cite."""
    found: list[Run] = []
    for run in _runs(inline, footnotes):
        if found and run.text and found[-1].text and found[-1][1:] == run[1:] and run.cites:
            found[-1] = run._replace(text=found[-1].text + run.text)
        else:
            found.append(run)
    return [
        run._replace(text="") if run.cites and _only_cites(found, index) else run
        for index, run in enumerate(found)
    ]


def _only_cites(found: list[Run], index: int) -> bool:
    label, _, (target, *_) = found[index]
    if _MAY_ONLY_CITE.fullmatch(label):
        # In "it rose [42](…) per cent" the label is a figure.
        before = "".join(run.text for run in found[max(index - 2, 0) : index]).rstrip()
        after = "".join(run.text for run in found[index + 1 : index + 3])
        priced = before.endswith(tuple("$€£¥"))
        return not priced and (before.endswith(tuple(".。")) or not _SENTENCE_GOES_ON.match(after))
    address = label.rstrip("/") == target.split("://")[-1].rstrip("/")
    return address or bool(_ONLY_CITES.fullmatch(label))


def _runs(inline: Token, footnotes: Mapping[str, Cites] | None) -> Iterator[Run]:
    line = inline.map[0] + 1 if inline.map else 1
    place = 0
    link: Cites = ()
    for token in inline.children or ():
        match token.type:
            case "place":
                line += inline.content.count("\n", place, token.meta["at"])
                place = token.meta["at"]
            case "text" | "text_special" if token.content:
                yield Run(token.content, line, link)
            case "code_inline":
                yield Run("`" + token.content.replace("`", "'") + "`", line, link)
            case "softbreak" | "hardbreak":
                yield Run("\n", line, link)
            case "link_open":
                link = _target(str(token.attrs["href"]))
            case "link_close":
                link = ()
            case "html_inline" if anchor := _HTML_LINK.match(token.content):
                link = _target(unescape(anchor[1]))
            case "html_inline" if token.content.lower() == "</a>":
                link = ()
            case "html_inline" if _HTML_BREAK.match(token.content):
                yield Run(" ", line)
            case "address":
                yield Run("", line, _target(token.content))
            case "footnote" if footnotes is not None:
                for name in re.findall(r"[^\[\]^,\s]+", token.content):
                    yield Run("", line, footnotes.get(name, (name,)))


def _target(address: str) -> Cites:
    return () if _NOT_A_SOURCE.match(address) else (address,)


@cache
def _parser() -> MarkdownIt:
    parser = AsWritten("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.disable("footnote_ref")
    parser.block.ruler.at("html_block", _read_unseen_html, {"alt": ["paragraph"]})
    parser.inline.ruler.before("text", "bare_address", _read_bare_address)
    parser.inline.ruler.before("text", "place", _note_place)
    parser.inline.ruler.before("link", "footnote", _read_footnote)
    return parser


def _read_unseen_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Other HTML is left to be read as a paragraph, since readers see its text."""
    unseen = _UNSEEN_HTML.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(unseen) and rules_block.html_block(state, start, end, silent)


def _note_place(state: StateInline, silent: bool) -> bool:
    # Inline tokens have no lines, and a line can end inside a code span, a tag or a link.
    if not silent:
        state.push("place", "", 0).meta["at"] = state.pos
    return False


def _read_bare_address(state: StateInline, silent: bool) -> bool:
    scheme = re.search(r"https?$", state.pending[-5:])
    if silent or state.linkLevel or not scheme:
        return False
    found = _BARE_ADDRESS.match(state.src, state.pos, state.posMax)
    if not found or not (rest := found[0].rstrip(".,;:!?*_~'")):
        return False
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("address", "", 0).content = scheme[0] + rest
    state.pos += len(rest)
    return True


def _read_footnote(state: StateInline, silent: bool) -> bool:
    place = state.src, state.pos, state.posMax
    if state.src[state.pos - 1] == "[" and _BRACKETED_LABEL.match(state.src, state.pos):
        # In [[1]](…) the inner brackets are text, even if a reference is called 1.
        state.pending += "" if silent else "["
        state.pos += 1
        return True
    if silent:
        return False
    defined = state.env.get("footnotes", {}).get("refs", {})
    found = _FOOTNOTE.match(*place)
    if (found and f":{found[1]}" in defined) or (found := MARKER.match(*place)):
        state.push("footnote", "", 0).content = found[0]
    # Markdown reads [1][2] as one link, to the second source.
    elif (found := _NUMBERED_REFERENCE.match(*place)) and not state.linkLevel:
        if reference := state.env.get("references", {}).get(found[1]):
            state.push("address", "", 0).content = reference["href"]
        else:
            # As a run of its own, it can be looked up in a closing list of sources.
            state.pending += found[0]
    else:
        return False
    state.pos = found.end()
    return True
