"""Finds the footnotes at the foot of a column."""

import re
from dataclasses import replace

from agents.sources.files.layout.marks import raised
from agents.sources.files.readers.pdf.page.lines import line_of
from agents.sources.files.readers.pdf.shapes import Line, Sheet
from agents.sources.files.readers.pdf.wording import LIST_MARK

NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|\[\^\w+\]|[*∗†‡]")

_MORE_DIGITS = re.compile(r"[.,]?\d")


def without_footnotes(
    lines: list[Line], sheet: Sheet, body: float
) -> tuple[list[Line], list[Line]]:
    """The column's text and its footnotes, each of which opens with a raised mark."""
    start, notes = len(lines), list[Line]()
    for at in reversed(range(len(lines))):
        line, small = lines[at], lines[at].size < 0.95 * body
        if line.size > 1.05 * body or abs(line.size - lines[-1].size) > 0.6 or len(line.cells) > 2:
            break
        if not small and (len(notes) > 8 or sheet.box.height_of(line.y) > 0.25):
            break
        after_larger = at > 0 and lines[at - 1].size > line.size + 0.6
        set_off = at == 0 or lines[at - 1].y - line.y > 1.9 * line.size or after_larger
        if line.text[0].isdecimal() and (small or (set_off and not LIST_MARK.match(line.text))):
            line = _with_raised_number(line, sheet, set_off and small)
        notes.append(line)
        if (mark := NOTE_MARK.match(line.text)) and (small or mark[0] != "*"):
            start = at
        elif after_larger and start < len(lines):
            start = at  # The end of a note from the page before.
    return lines[:start], notes[: len(lines) - start][::-1]


def _with_raised_number(line: Line, sheet: Sheet, first: bool) -> Line:
    """The line with its opening number raised, if that is one of the page's note marks.
    The first note's number may touch a figure, as in "135 of them" for note 1."""
    marks = set(NOTE_MARK.findall(" ".join(it.text for it in sheet.lines if not it.text.isascii())))
    for length in (3, 2, 1):
        number, rest = line.text[:length], line.text[length:]
        is_mark = number.isdecimal() and raised(number) in marks
        if is_mark and (first or not _MORE_DIGITS.match(rest)):
            text = f"{raised(number)} {rest.lstrip('.)| ')}".strip()
            return line_of([replace(line.cells[0], text=text)])
    return line
