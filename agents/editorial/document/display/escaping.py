"""Writes words, code and links as Markdown that a renderer can read in only one way."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal
from urllib.parse import quote

from agents.editorial.document.emphasis import with_joiners

CODE_SPAN = r"(?<!(?<!\\)`)(?P<ticks>`++)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
VERBATIM = rf"\\.|{CODE_SPAN}"
"""An escaped character or a code span. A pattern lists it first, so as to find nothing in one."""
WEB_ADDRESS = re.compile(r"https?://\S", re.IGNORECASE)
_ADDRESS_LIKE = re.compile(r"[\w@/](?:[\w.~:/?#@!$&'*+,;=%-]*[\w/=])?", re.ASCII)
_LINKED_BY_RENDERERS = re.compile(
    r"://|(?i:www\.|mailto:|xmpp:)|@[\w-]+\.\w|\w\.[A-Za-z]{2,}/"
    r"|(?<![\w-])[a-z0-9-]+\.(?:com|org|net|edu|gov|info|io|dev|app|ai|co|jp)\b"
)
_SYNTAX = re.compile(
    r"""
    (?P<harmless>
        (?<=[^\W_]) _++ (?=[^\W_])
      | (?<=[ ]) (?:\*++|_++|~++) (?=[ ])
      | (?<=[ (]) ~ (?=\w)
      | \[ (?:[^\W_]|[ .,'?…-])++ \] (?=[^(\[:])
      | < (?=[ ]|[\d=][\d.,%]*+[ ])
    )
    | [*_~]+ | [`\[\]<] | &(?=\#?\w+;) | \\(?=[!-/:-@\[-`{-~]|\s*$) | [!^]$ | ^\^
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(
    r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|~~~|(?:#{1,6}|[-+*])(?:\s|$)|[-=:|*_\s]+$))", re.ASCII
)

Fragment = tuple[Literal["text", "code", "markup", "emphasis"], str]
"""Text is escaped, code is put between backticks, and the others are written as they are."""


def plain(text: str) -> str:
    """One line of inline Markdown that reads as exactly this text, and links nowhere."""
    line = written([("text", " ".join(text.split()))], edge="")
    return closing_hashes_escaped(block_start_escaped(line.replace("|", r"\|")))


def link(label: str, url: str) -> str:
    """A link to a page that we read ourselves. Any other kind of address stays text."""
    label = " ".join(label.split()) or " ".join(url.split())
    if not WEB_ADDRESS.match(url):
        return plain(label)
    return "[" + _escaped(label).replace("|", r"\|") + f"]({destination(url)})"


def escaped(text: str, *, starts_line: bool, ends_block: bool) -> str:
    """A stretch of a person's words as Markdown, with no more backslashes than it needs."""
    line = _escaped(text + " ")[:-1] if ends_block else _escaped(text)
    return block_start_escaped(line) if starts_line else line


def written(fragments: Iterable[Fragment], *, edge: str) -> str:
    """Inline Markdown. `edge` stands on either side: a space, or nothing if that is not known."""
    split = (
        part
        for kind, text in _merged([("text", edge), *fragments, ("text", edge)])
        for part in (_addresses_as_code(text) if kind == "text" else [(kind, text)])
    )
    parts: list[tuple[str, bool]] = []
    for kind, text in _merged(split):
        if kind == "text":
            changes_citation = bool(parts) and parts[-1][0].endswith("]") and text[0] in "(:"
            parts.append(("\\" * changes_citation + _escaped(text), False))
        else:
            parts.append((code_span(text) if kind == "code" else text, kind == "emphasis"))
    return with_joiners(parts).strip(" \t\n")


def _merged(fragments: Iterable[Fragment]) -> Iterator[Fragment]:
    """Neighbours of one kind as one: two code spans that touch would garble their backticks."""
    for kind, group in groupby((each for each in fragments if each[1]), lambda each: each[0]):
        texts = [text for _, text in group]
        yield from ((kind, text) for text in (texts if kind == "emphasis" else ["".join(texts)]))


def _addresses_as_code(text: str) -> Iterator[Fragment]:
    done = 0
    for word in _ADDRESS_LIKE.finditer(text):
        if _LINKED_BY_RENDERERS.search(text, word.start(), word.end() + 1):
            yield "text", text[done : word.start()]
            yield "code", word[0]
            done = word.end()
    yield "text", text[done:]


def _escaped(text: str) -> str:
    return _SYNTAX.sub(lambda found: found["harmless"] or "\\" + "\\".join(found[0]), text)


def block_start_escaped(line: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", line, count=1)


def closing_hashes_escaped(line: str) -> str:
    return re.sub(r"(?<!\S)(?=#+$)", r"\\", line)


def backticks(code: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])


def code_block(code: str, language: str = "") -> str:
    fence = backticks(code, 3)
    return f"{fence}{language}\n{code}\n{fence}"


def code_span(code: str) -> str:
    ticks = backticks(code, 1)
    padded = "`" in (code[0], code[-1]) or (code[0] == code[-1] == " " and code.strip())
    return f"{ticks} {code} {ticks}" if padded else f"{ticks}{code}{ticks}"


def destination(url: str) -> str:
    encoded = quote(url, safe="%/:?#@!$&'*+,;=", errors="replace")
    return re.sub(r"&(?=#?\w+;)", "&amp;", encoded)
