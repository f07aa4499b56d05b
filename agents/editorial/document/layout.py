"""Reads a draft into the blocks that a format's rules speak of, leaving out its citations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from agents.editorial.document.markdown import MARKER
from agents.editorial.model.formats import Markup

_MARKUP: dict[str, Markup] = {
    "heading_open": "headings",
    "bullet_list_open": "lists",
    "ordered_list_open": "lists",
    "strong_open": "bold",
    "em_open": "italics",
    "s_open": "strikethrough",
    "blockquote_open": "block_quotes",
    "table_open": "tables",
    "code_inline": "inline_code",
    "fence": "code_blocks",
    "code_block": "code_blocks",
    "image": "images",
    "hr": "dividers",
    "html_block": "html",
    "html_inline": "html",
}
_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?\n---(?=\r?\n)", re.DOTALL)
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,100}\]")
_CITATION_LABEL = re.compile(r"\[?\^?\d+\]?|https?://\S+")
_SOURCE_LIST = re.compile(r"\W*(?:sources|references|出典|参考(?:文献|資料)?)\W*", re.IGNORECASE)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_WORD = re.compile(r"\w\S*")


@dataclass(frozen=True)
class Block:
    kind: str
    """`h1` to `h6`, `paragraph`, `item` (one that opens a list item), `code` or `other`."""
    line: int
    text: str
    language: str = ""


@dataclass(frozen=True)
class Section:
    heading: Block
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Layout:
    blocks: Sequence[Block]
    markup: Sequence[tuple[Markup, Block]]

    @property
    def title(self) -> Block | None:
        return next((block for block in self.blocks if block.kind == "h1" and block.text), None)

    @property
    def sections(self) -> list[Section]:
        starts = [n for n, block in enumerate(self.blocks) if block.kind == "h2"]
        bounds = pairwise([*starts, len(self.blocks)])
        return [Section(self.blocks[start], self.blocks[start + 1 : end]) for start, end in bounds]

    @property
    def prose(self) -> list[Block]:
        return [block for block in self.blocks if block.kind != "code"]

    def length(self) -> tuple[int, bool]:
        """The count, and whether it is of characters because the language has no spaces."""
        text = " ".join(block.text for block in self.prose)
        spaced, unspaced = _UNSPACED.subn(" ", text)
        if unspaced > len(_WORD.findall(spaced)):
            return len("".join(text.split())), True
        return len(_WORD.findall(text)), False


def layout(markdown: str) -> Layout:
    text = _FRONT_MATTER.sub(
        lambda found: "\n" * found[0].count("\n"), markdown.removeprefix("\ufeff")
    )
    tokens = _without_source_list(_PARSER.parse(text))
    blocks: list[Block] = []
    markup: list[tuple[Markup, Block]] = []
    line = 1
    for n, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block" and token.content.lstrip().startswith("<!--"):
            continue
        block = Block("other", line, "")
        if token.type == "inline":
            block = Block(_kind(tokens[max(n - 2, 0) : n]), line, _words(token.children or []))
            blocks.append(block)
        elif token.type == "fence":
            language = re.split(r"[^\w+#-]", token.info.strip().lower())[0]
            blocks.append(Block("code", line, token.content, language))
        found = (_MARKUP.get(each.type) for each in (token, *(token.children or ())))
        markup += [(name, block) for name in dict.fromkeys(found) if name]
    return Layout(blocks, markup)


def _kind(openers: Sequence[Token]) -> str:
    opener = openers[-1]
    if not opener.level:
        return opener.tag if opener.type == "heading_open" else "paragraph"
    return "item" if openers[0].type == "list_item_open" and openers[0].level == 1 else "other"


def _words(tokens: Sequence[Token]) -> str:
    def pieces() -> Iterator[str]:
        linked = False
        for token in tokens:
            if token.type.endswith("break"):
                yield "\n"
            elif token.type in ("text", "code_inline") and not (
                linked and _CITATION_LABEL.fullmatch(token.content)
            ):
                yield token.content
            linked = token.type == "link_open"

    return _FOOTNOTE.sub("", MARKER.sub("", "".join(pieces()))).strip()


def _without_source_list(tokens: list[Token]) -> list[Token]:
    last = max((n for n, token in enumerate(tokens) if token.type == "heading_open"), default=0)
    return tokens[:last] if last and _SOURCE_LIST.fullmatch(tokens[last + 1].content) else tokens


def _skip_footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    label = _FOOTNOTE.match(state.src, state.bMarks[start] + state.tShift[start])
    if not label or not state.src.startswith(":", label.end()):
        return False
    if not silent:
        line = start + 1
        while line < end and (state.isEmpty(line) or state.sCount[line] > state.sCount[start]):
            line += 1
        state.line = line
    return True


_PARSER = MarkdownIt().enable(["table", "strikethrough"])
_PARSER.block.ruler.before("reference", "footnote", _skip_footnote, {"alt": ["paragraph"]})
