"""A mail's body, with its quoted replies as `>` lines and without the clock times of sending."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from agents.editorial.characters import WIDE
from agents.sources.files.layout.html import visible_text

FULL_LINE = 50
"""A quoted line this long was probably wrapped, and not ended."""

_ARRANGES = ' role="presentation"'
_QUOTE_MARKS = re.compile(r"(?:> ?)*+")
_FLOWED_MARKS = re.compile(r">*+ ?")
_OWN_LINE = re.compile(r"\s|[-*•・■|] ?|\d{1,3}[.)] |[\w-]{1,20}: |.*\S {3}")
_JAPANESE = re.compile(WIDE)
_PADDING = re.compile("[\u00ad\u034f\u200b\ufeff]|(?<![^\\s\u034f])\u200c")
_CLOCK = re.compile(
    r"(?:,? (?:at|um|à)|,)? ?(?:午[前後])?(?<!\d)\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
    r"(?: ?(?:GMT|UTC)?[+-]\d\d:?\d\d\b| (?:GMT|UTC|[A-Z]{1,2}[SD]T|CET)\b)?(?: \([A-Z]{2,5}\))?"
)
_WHEN_SENT = re.compile(
    r"""^[> ]*+ (?: (?:On|Am|Le|El)\ (?=.{0,40}\d:\d\d) .{5,200}?
                     (?:wrote|schrieb.{0,100}|a\ écrit|escribió) \ ?:
                  | \d{4}[年/-] .{5,200} (?: > \ ?[:：] | (?:のメール|書きました|wrote) [:：] )
                  | \*?(?:From|差出人|送信者)\ ?[:：] .*+ (?:\n.*+){0,3}? \n[> ]*+
                    \*?(?:Sent|Date|送信日時|日付|日時)\ ?[:：] .*+ ) \ *$""",
    re.VERBOSE | re.MULTILINE,
)
_WRAPPED_ATTRIBUTION = re.compile(
    r"(?m)^([> ]*+On .{5,40}\d:\d\d.{0,150})\n[> ]*+(.{0,100}wrote:)$"
)
_TAG = re.compile(r"<(/?\w++)([^<>]*+)>")
_PREHEADER = re.compile(
    r"""(?:class|id)\s*=\s*["']?[^"'=]{0,100}(?:pre-?header|preview-?text)["'\s]
    | (?<![\w-]) (?:max-height|opacity) \s*:\s* 0 (?:px)? \s* [;!"']""",
    re.VERBOSE | re.IGNORECASE,
)


class _Line(NamedTuple):
    depth: int
    text: str


def html_body(html: str) -> str:
    # Newsletters pad their preview text with characters that have no width.
    text = re.sub(r"\n\s*\n", "\n\n", _PADDING.sub("", visible_text(_as_laid_out(html))))
    return _without_clock_times(text.strip())


def _as_laid_out(html: str) -> str:
    """The HTML with two habits of mail spelt out: a text that only the inbox's list shows, and
    tables of one row, or around other tables, that only arrange the page."""
    added: dict[int, str] = {}
    tables: list[tuple[int, int]] = []  # Where each open one's name ends, and its rows so far.
    for tag in _TAG.finditer(html):
        name = tag[1].lower()
        if name == "table":
            added |= {start: _ARRANGES for start, _ in tables[-1:]}
            tables.append((tag.end(1), 0))
        elif name == "tr" and tables:
            tables[-1] = tables[-1][0], tables[-1][1] + 1
        elif name == "/table" and tables:
            start, rows = tables.pop()
            added |= {start: _ARRANGES} if rows < 2 else {}
        elif name in ("div", "span", "p") and _PREHEADER.search(tag[2]):
            added[tag.end(1)] = " hidden"
    cuts = pairwise([0, *sorted(added), len(html)])
    return "".join(html[start:end] + added.get(end, "") for start, end in cuts)


def plain_body(text: str, *, flowed: bool, drops_space: bool) -> str:
    """A plain text body, unwrapped. `flowed` and `drops_space` are RFC 3676's format and delsp."""
    lines = _unflowed(text, drops_space) if flowed else _unwrapped(text)
    written = (
        "> " * depth + words.rstrip() for depth, words in lines if words.strip() or not depth
    )
    return _without_clock_times(re.sub(r"\n{3,}", "\n\n", "\n".join(written)).strip("\n"))


def _unflowed(text: str, drops_space: bool) -> Iterator[_Line]:
    started: list[str] = []
    last_depth = 0
    for line in text.split("\n"):
        depth, words = _split(line, _FLOWED_MARKS)
        if started and (depth != last_depth or words == "-- "):
            yield _Line(last_depth, "".join(started))
            started = []
        goes_on, last_depth = words.endswith(" ") and words != "-- ", depth
        started.append(words[:-1] if goes_on and drops_space else words)
        if not goes_on:
            yield _Line(depth, "".join(started))
            started = []
    yield _Line(last_depth, "".join(started))


def _unwrapped(text: str) -> Iterator[_Line]:
    """The lines, with those of a quoted paragraph joined, so that no `>` stands in a sentence."""
    started: list[str] = []
    last = _Line(0, "")
    for written in text.split("\n"):
        # Mailbox files put this mark before a line that starts with "From".
        line = _split(re.sub("^>(?=From )", "", written).rstrip(), _QUOTE_MARKS)
        if _goes_on(last, line):
            started.append("" if _JAPANESE.match(last.text[-1]) else " ")
        else:
            yield _Line(last.depth, "".join(started))
            started = []
        started.append(line.text)
        last = line
    yield _Line(last.depth, "".join(started))


def _goes_on(last: _Line, line: _Line) -> bool:
    if not (last.depth == line.depth > 0 and last.text and line.text) or _OWN_LINE.match(line.text):
        return False
    width = len(last.text) + len(_JAPANESE.findall(last.text))
    return width >= FULL_LINE or line.text[0].islower()


def _split(line: str, marks: re.Pattern[str]) -> _Line:
    found = marks.match(line)
    assert found
    return _Line(found[0].count(">"), line[found.end() :])


def _without_clock_times(text: str) -> str:
    """The text without the time of day in "On … wrote:" and in a quoted message's headers."""
    return _WHEN_SENT.sub(_without_clock_time, _WRAPPED_ATTRIBUTION.sub(r"\1 \2", text))


def _without_clock_time(found: re.Match[str]) -> str:
    above, line_end, last = found[0].rpartition("\n")
    return above + line_end + _CLOCK.sub("", last, count=1)
