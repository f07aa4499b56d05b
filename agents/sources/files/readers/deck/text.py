"""The text of a shape or a table on a slide, as HTML, with the numbers that its lists show."""

from collections.abc import Iterable, Sequence
from html import escape

from agents.sources.files.layout.numbering import numeral
from agents.sources.files.readers.ooxml.elements import (
    Xml,
    first,
    is_on,
    local_name,
    number_at,
    select,
)
from agents.sources.files.readers.ooxml.runs import paragraph_text

_STYLES = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "arabicDb": "decimalFullWidth",
    "circleNum": "decimalEnclosedCircle",
    "ea1": "japaneseCounting",
}
_PATTERNS = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
_BULLET = "a:buNone | a:buAutoNum | a:buChar | a:buBlip"


def paragraphs(body: Xml, inherited: Sequence[Xml] = ()) -> list[str]:
    """Each paragraph with its bullet or number. `inherited` has list styles, nearest first."""
    styles = [*select(body, "a:lstStyle"), *inherited]
    counts: dict[int, tuple[tuple[str, int], int]] = {}
    found = []
    for paragraph in select(body, "a:p"):
        depth = min(max(number_at(paragraph, "a:pPr/@lvl"), 0), 8)
        levels = [level for style in styles for level in select(style, f"a:lvl{depth + 1}pPr")]
        looks = [look for level in levels for look in select(level, "a:defRPr")]
        text = paragraph_text(paragraph, looks)
        # A paragraph that is struck out still takes its number.
        if not text and not select(paragraph, "a:r/a:t[normalize-space()]"):
            continue
        own = select(paragraph, "a:pPr")
        bullet = next((it for level in own + levels for it in select(level, _BULLET)), None)
        counts = {level: count for level, count in counts.items() if level <= depth}
        before, number = counts.pop(depth, (None, 0))
        if bullet is None or local_name(bullet) == "buNone":
            mark = ""
        elif local_name(bullet) == "buAutoNum":
            scheme, start = bullet.get("type", ""), number_at(bullet, "@startAt", 1)
            number = number + 1 if before == (scheme, start) else start
            counts[depth] = (scheme, start), number
            mark = f"{_label(number, scheme)} "
        else:
            mark = "- "
        if text:
            found.append(mark + text)
    return found


def as_html(lines: Sequence[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines).replace("\n", "<br>")


def table_html(table: Xml) -> str:
    return rows_html(map(_cell, select(row, "a:tc")) for row in select(table, "a:tr"))


def rows_html(rows: Iterable[Iterable[str]]) -> str:
    """A table around rows of `td` elements."""
    return "<table>" + "".join(f"<tr>{''.join(row)}</tr>" for row in rows) + "</table>"


def _cell(cell: Xml) -> str:
    if is_on(cell.get("hMerge")) or is_on(cell.get("vMerge")):
        return ""
    columns, rows = (number_at(cell, span, 1) for span in ("@gridSpan", "@rowSpan"))
    inside = as_html(paragraphs(first(cell, "a:txBody")))
    return f'<td colspan="{columns}" rowspan="{rows}">{inside}</td>'


def _label(number: int, scheme: str) -> str:
    """The number in a scheme such as `romanLcParenBoth`."""
    style = next((it for start, it in _STYLES.items() if scheme.startswith(start)), "decimal")
    pattern = next((it for end, it in _PATTERNS.items() if scheme.endswith(end)), "{}.")
    return pattern.format(numeral(number, style))
