"""Bold, italics and strikethrough beside Chinese, Japanese and Korean text.

CommonMark takes no mark that has punctuation inside it and a letter outside, as in `**「港」**は`.
The parser does, by the rule at https://github.com/tats-u/markdown-cjk-friendly. Slack and most
sites do not, so Markdown that is written for them has a word joiner inside such a mark.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.common.utils import isPunctChar, isWhiteSpace
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

JOINER = "\u2060"
"""The word joiner, which has no width and parts characters that would be syntax together."""

_CJK_WIDTHS = ("W", "F", "H")
_RUN = re.compile(r"\*+|~+")
_STYLES = ("strong", "em", "s")

InlineRule = Callable[[StateInline, bool], bool]


def cjk_emphasis(parser: MarkdownIt) -> None:
    """The parser's plugin. It also drops the joiners that `with_joiners` wrote."""
    parser.inline.ruler.at("emphasis", _cjk_friendly(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _cjk_friendly(strikethrough.tokenize))
    parser.inline.ruler2.push("joiners", _drop_joiners)


def with_joiners(parts: Iterable[tuple[str, bool]]) -> str:
    """Inline Markdown whose emphasis any renderer sees. Each part says whether it is a mark."""
    texts, last_mark = [""], ""
    openings: list[int] = []
    closings: list[int] = []
    unclosed: set[str] = set()
    for text, is_mark in parts:
        # Marks of one character that touch are one run to a renderer.
        if not (is_mark and text[0] == last_mark):
            texts.append("")
        texts[-1] += text
        last_mark = text[0] if is_mark else ""
        if is_mark and text[0] != "_":
            (closings if text in unclosed else openings).append(len(texts) - 1)
            unclosed ^= {text}
    texts.append("")
    # From the outside in, since a joiner is a letter to the next mark.
    for n in openings:
        if _is_missed(inside=texts[n + 1][:1], outside=texts[n - 1][-1:]):
            texts[n] += JOINER
    for n in reversed(closings):
        if _is_missed(inside=texts[n - 1][-1:], outside=texts[n + 1][:1]):
            texts[n] = JOINER + texts[n]
    return "".join(texts)


def _is_missed(*, inside: str, outside: str) -> bool:
    if not inside or not outside:
        return False
    return isPunctChar(inside) and not isPunctChar(outside) and not isWhiteSpace(ord(outside))


def _cjk_friendly(rule: InlineRule) -> InlineRule:
    def read(state: StateInline, silent: bool) -> bool:
        run, count = _RUN.match(state.src, state.pos, state.posMax), len(state.delimiters)
        found = rule(state, silent)
        if found and run:
            before = state.src[run.start() - 1] if run.start() else " "
            after = state.src[run.end()] if run.end() < state.posMax else " "
            if any(east_asian_width(it) in _CJK_WIDTHS for it in (before, after)):
                for mark in state.delimiters[count:]:
                    mark.open, mark.close = (not isWhiteSpace(ord(it)) for it in (after, before))
        return found

    return read


def _drop_joiners(state: StateInline) -> None:
    if JOINER not in state.src:
        return
    for first, second in pairwise(state.tokens):
        if first.nesting > 0 and first.tag in _STYLES and second.type == "text":
            second.content = re.sub(rf"^{JOINER}(?!\s)", "", second.content)
        if second.nesting < 0 and second.tag in _STYLES and first.type == "text":
            first.content = re.sub(rf"(?<!\s){JOINER}$", "", first.content)
