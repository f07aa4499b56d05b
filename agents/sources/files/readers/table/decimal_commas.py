"""Rewrites numbers such as 1.234,5 in English notation, which is what the figure check reads."""

import re
from collections import defaultdict

from agents.sources.files.readers.table.kinds import Row


def _cell(number: str) -> re.Pattern[str]:
    """A pattern for a line that is one number, with any sign, currency and unit."""
    before = r"[-+−(<>~ ]{0,3}(?:[A-Z]{0,2}[$€£¥]|[A-Z]{3} )?[- ]{0,2}"
    return re.compile(rf"^({before})({number})((?:[eE][-+]?\d+)?[^\d\n]{{0,12}})$", re.MULTILINE)


_GROUPS = r"[1-9]\d{0,2}(?:[. '’]\d{3})+"
_EITHER = r"[1-9]\d{0,2}[.,]\d{3}(?!\d)"
_COMMA = _cell(rf"{_GROUPS}(?:,\d+)?|\d+,\d+")
# Four dotted groups may be a network address.
_SURELY_COMMA = _cell(rf"{_GROUPS},\d+|(?!{_EITHER})\d+,\d+|[1-9]\d{{0,2}}(?:\.\d{{3}}){{2}}")
_SURELY_POINT = _cell(rf"\d+(?:,\d+)+(?:,\d{{3}}|\.\d+)|(?!{_EITHER})\d*\.\d+|\d+(?:\.\d+){{3}}")
_IN_ENGLISH = str.maketrans(",. '’", ".,,,,")


def rewrite_decimal_commas(rows: list[Row], separator: str) -> None:
    """Changes the columns that show a decimal comma. 1,200 follows its column, or else its file.

    Where commas part the cells, "1,2" is as likely a list, so most of a column must show one.
    """
    columns: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for column, cell in enumerate(row):
            if "," in cell or "." in cell:
                columns[column].append(cell)
    texts = {column: "\n".join(cells) for column, cells in columns.items()}
    commas = {column for column, text in texts.items() if _SURELY_COMMA.search(text)}
    if separator == ",":
        commas = {it for it in commas if 2 * len(_SURELY_COMMA.findall(texts[it])) > len(rows)}
    if not commas:
        return
    points = {column for column, text in texts.items() if _SURELY_POINT.search(text)}
    for row in rows:
        for column, cell in enumerate(row):
            if "," not in cell and "." not in cell:
                continue
            is_sure = not points or (column in commas and column not in points)
            if number := (_COMMA if is_sure else _SURELY_COMMA).match(cell):
                row[column] = number[1] + _in_english(number[2]) + number[3]


def _in_english(number: str) -> str:
    # 1.234 could still be taken for a thousand and more, and 1.2340 cannot.
    is_ambiguous = "," in number and re.fullmatch(_EITHER, number)
    return number.translate(_IN_ENGLISH) + ("0" if is_ambiguous else "")
