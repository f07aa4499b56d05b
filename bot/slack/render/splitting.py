"""Cuts Markdown into parts that each fit one message and read properly on their own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import regex
from markdown_it.token import Token

from bot.slack.render.text import BLOCK_PARSER, CODE_SPAN

# Flags come first because \X counts back over every earlier flag in a row of them.
_CHARACTER = r"\\?(?:\p{Regional_Indicator}{2}|\X)"
_LINK = r"\[(?:\\.|[^\[\]\\]|\[[^\[\]]*+\]){0,2000}+\]\([^\s()]*+\)"
_UNBREAKABLE = rf"(?>{_LINK}|{CODE_SPAN}|\*\*[^*\[`]++\*\*|&#?\w++;|:[\w+-]{{1,80}}+:|{_CHARACTER})"
_SENTENCE_END = r"(?<=[。！？])(?![\[」』）])|(?<=[.!?)] )(?!\[)"
_EVER_FINER = [
    regex.compile(pattern, regex.DOTALL)
    for pattern in (
        rf"{_UNBREAKABLE}(?:(?!{_SENTENCE_END}){_UNBREAKABLE})*+",
        rf"{_UNBREAKABLE}(?:(?<! ){_UNBREAKABLE})*+",
        _UNBREAKABLE,
        rf"&#?\w{{1,32}};|{_CHARACTER}",
        ".",
    )
]
_OWN_BLOCK = ("heading_open", "hr", "table_open", "fence", "code_block")


@dataclass(frozen=True)
class _Piece:
    """Text that stays together, and what a cut just before it needs on either side."""

    text: str
    blocks: int = 0
    """How many blocks Slack starts within it."""
    closing: str = ""
    reopening: str = ""


@dataclass
class _Line:
    piece: _Piece
    within: _Piece = _Piece("")
    """The closing and reopening for a cut inside the line."""
    group: int = 0
    """Lines of one top-level block share this."""


def split(markdown: str, *, characters: int, blocks: int) -> list[str]:
    """Parts of at most so many characters, and so many blocks once Slack has expanded them."""
    pieces = list(_pieces(markdown.strip("\n"), characters, blocks))
    parts, start = [], 0
    while start < len(pieces):
        first = pieces[start]
        size = len(first.reopening) + len(first.text)
        # A part that starts in the middle of a block starts that block again.
        count = first.blocks + 1
        end = start + 1
        while end < len(pieces):
            size += len(pieces[end].text)
            count += pieces[end].blocks
            if size + len(_closing(pieces, end + 1)) > characters or count > blocks:
                break
            end += 1
        if start + 1 < end < len(pieces) and re.fullmatch(r"#+ .*\n+", pieces[end - 1].text):
            end -= 1  # A heading goes with the text under it.
        text = "".join(piece.text for piece in pieces[start:end])
        parts.append((first.reopening + text + _closing(pieces, end)).strip("\n"))
        start = end
    return [part for part in parts if part.strip()]


def _closing(pieces: list[_Piece], cut: int) -> str:
    return pieces[cut].closing if cut < len(pieces) else ""


def _pieces(markdown: str, characters: int, blocks: int) -> Iterator[_Piece]:
    # A reopening or a closing may take a quarter of a part each, which leaves half for a piece.
    room = characters // 4
    for _, group in groupby(_lines(markdown), lambda line: line.group):
        lines = list(group)
        text = "".join(line.piece.text for line in lines)
        count = sum(line.piece.blocks for line in lines)
        if len(text) <= characters and count < blocks:
            yield _Piece(text, count)
            continue
        for line in lines:
            first, *rest = _cut(line.piece.text, 2 * room)
            yield _within(room, replace(line.piece, text=first))
            yield from (_within(room, replace(line.within, text=text)) for text in rest)


def _within(room: int, piece: _Piece) -> _Piece:
    fits = max(len(piece.closing), len(piece.reopening)) <= room
    return piece if fits else replace(piece, closing="", reopening="")


def _cut(text: str, limit: int, fineness: int = 0) -> Iterator[str]:
    if len(text) <= limit:
        yield text
        return
    for found in _EVER_FINER[fineness].finditer(text):
        yield from _cut(found[0], limit, fineness + 1)


def _lines(markdown: str) -> list[_Line]:
    lines = [_Line(_Piece(text)) for text in re.findall(r".*\n|.+", markdown)]
    containers: list[tuple[int, str]] = []
    in_text = False
    for token in BLOCK_PARSER.parse(markdown):
        if token.type in ("blockquote_close", "list_item_close"):
            containers.pop()
        if not token.map:
            continue
        start, end = token.map
        if token.level == 0:
            lines[start].group = 1
        if token.type in ("blockquote_open", "list_item_open"):
            containers.append((start, f"{token.info}{token.markup} "))
        elif token.type in (*_OWN_BLOCK, "paragraph_open"):
            outer = "".join(mark for line, mark in containers if line < start)
            _prepare_cuts(lines[start:end], token, "".join(mark for _, mark in containers), outer)
            starts_block = token.type in _OWN_BLOCK or not in_text
            lines[start].piece = replace(lines[start].piece, blocks=int(starts_block))
            in_text = token.type not in _OWN_BLOCK
    group = 0
    for line in lines:
        line.group = group = group + line.group
    return lines


def _prepare_cuts(lines: list[_Line], block: Token, marks: str, outer: str) -> None:
    """`marks` open the quotes and items around the block; `outer` are those from earlier lines."""
    indent = re.sub(r"[^>]", " ", marks)
    # Without the marks of the lists around it, an indented line would be read as code.
    entry = outer.rstrip() + "\n" if outer.strip("> ") else ""
    lines[0].piece = replace(lines[0].piece, reopening=entry)
    closing, reopening, resumed = "", "", marks
    if block.type == "fence":
        closing, reopening = f"{indent}{block.markup}", f"{marks}{block.markup}{block.info}\n"
        resumed = reopening + indent
    elif block.type == "table_open":
        reopening = entry + lines[0].piece.text + lines[1].piece.text
        resumed = reopening + indent
    elif marks.strip("> "):
        reopening = marks.rstrip() + "\n"
    for number, line in enumerate(lines):
        line.within = _Piece("", closing=closing and f"\n{closing}", reopening=resumed)
        if number:
            line.piece = replace(line.piece, closing=closing, reopening=reopening)
    if block.type == "table_open":
        # The header and its rule mean nothing apart.
        lines[0].piece = replace(lines[0].piece, text=lines[0].piece.text + lines[1].piece.text)
        lines[0].within = _Piece("")
        lines[1].piece = replace(lines[1].piece, text="")
