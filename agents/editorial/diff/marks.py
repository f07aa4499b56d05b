"""Writes changes as inert Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import regex

from agents.editorial.diff.alignment import aligned
from agents.editorial.diff.words import WordEdit, words
from agents.editorial.document.display.escaping import code_block, plain
from agents.editorial.document.display.markdown import Cite
from agents.editorial.document.parser import MARKER, marker_ids

_CONTEXT_CHARACTERS = 60
_CONTEXT_WORDS = 30
_CONTEXT_LINES = 2
_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]|\A | \Z")
_UNSEEN = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]--[\t\n\r]]"
    r"(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}][\ufe0f\u200d]{1,2})"
)
# Neither space nor punctuation to CommonMark, so a mark beside it always opens or closes.
_ZERO_WIDTH = "\u200b"


def heading(title: str, cite: Cite) -> str:
    return f"### {_inline(words(title), cite)}"


def marked(edits: Sequence[WordEdit], cite: Cite) -> str:
    parts = []
    for n, edit in enumerate(edits):
        if edit.old == edit.new:
            context = _shortened(edit.old, after_change=n > 0, before_change=n < len(edits) - 1)
            parts.append(_inline(context, cite))
        elif edit.old and edit.new:
            parts.append(_replaced(edit, cite))
        else:
            parts.append(_mark_between_spaces("~~" if edit.old else "**", edit, cite))
    return "".join(parts).strip()


def code_diff(old: str, new: str) -> str:
    before, after = (code.split("\n") if code else [] for code in (old, new))
    stretches = list(aligned(before, after))
    changed = [n for n, (was, now) in enumerate(stretches) if before[was] != after[now]]
    lines: list[str] = []
    for n, (was, now) in enumerate(stretches):
        if n % 2:
            head, tail = _CONTEXT_LINES * (n > changed[0]), _CONTEXT_LINES * (n < changed[-1])
            lines += (f" {line}" for line in _cut(before[was], head, tail))
        else:
            for sign, side in (("-", before[was]), ("+", after[now])):
                lines += (sign + _with_trailing_space_shown(line) for line in side)
    code = _UNSEEN.sub(_signs, "\n".join(lines).replace("\r", _SIGNS["\r"]))
    return code_block(code, "diff")


def _with_trailing_space_shown(line: str) -> str:
    return line.rstrip() + "".join(map(_sign, line[len(line.rstrip()) :]))


def _shortened(stretch: list[str], *, after_change: bool, before_change: bool) -> list[str]:
    head = _context_length(stretch) * after_change
    tail = _context_length(stretch[::-1]) * before_change
    return _cut(stretch, head, tail, slack=8)


def _context_length(stretch: list[str]) -> int:
    near = stretch[:_CONTEXT_WORDS]
    while len(near) > 1 and sum(map(len, near)) > _CONTEXT_CHARACTERS:
        near.pop()
    return len(near)


def _cut(items: list[str], head: int, tail: int, slack: int = 1) -> list[str]:
    if len(items) <= head + tail + slack:
        return items
    return [*items[:head], "…", *items[len(items) - tail :]]


def _replaced(edit: WordEdit, cite: Cite) -> str:
    """The old words struck and the new in bold, less any space that both have at an edge."""
    lead, trail = (int(all(len(side) > 1 and side[end] == " " for side in edit)) for end in (0, -1))
    old, new = (side[lead : len(side) - trail] for side in edit)
    return " " * lead + f"{_mark('~~', old, cite)} {_mark('**', new, cite)}" + " " * trail


def _mark_between_spaces(mark: str, edit: WordEdit, cite: Cite) -> str:
    """A word that was added or removed. The space that goes with it is not marked."""
    stretch = edit.old or edit.new
    lead, trail = (int(len(stretch) > 1 and word == " ") for word in (stretch[0], stretch[-1]))
    return " " * lead + _mark(mark, stretch[lead : len(stretch) - trail], cite) + " " * trail


def _mark(mark: str, stretch: list[str], cite: Cite) -> str:
    text = _inline(stretch, cite, changed=True)
    lead, trail = ("" if edge.isalnum() else _ZERO_WIDTH for edge in (text[0], text[-1]))
    return f"{mark}{lead}{text}{trail}{mark}"


def _inline(stretch: list[str], cite: Cite, *, changed: bool = False) -> str:
    return "".join(_parts(stretch, cite, changed))


def _parts(stretch: list[str], cite: Cite, changed: bool) -> Iterator[str]:
    done = 0
    for is_citation, group in groupby(stretch, lambda word: bool(MARKER.fullmatch(word))):
        run = list(group)
        text, first, done = "".join(run), not done, done + len(run)
        if is_citation:
            yield cite(marker_ids(text)) or plain(text)
            continue
        if changed:
            # A space beside a citation is not at the edge of the change.
            lead, trail = "" if first else "]", "" if done == len(stretch) else "["
            text = (
                _ODD_SPACE.sub(_signs, lead + text + trail).removeprefix(lead).removesuffix(trail)
            )
        text = _UNSEEN.sub(_signs, text)
        # Either sign would turn the citation before it into a link or a link's definition.
        yield "\\" * (not first and text[0] in "(:")
        yield " " * text[0].isspace() + plain(text) + " " * (text[-1].isspace() > text.isspace())


def _signs(found: re.Match[str] | regex.Match[str]) -> str:
    return "".join(map(_sign, found[0]))


def _sign(character: str) -> str:
    return _SIGNS.get(character) or f"⟨U+{ord(character):04X}⟩"
