"""What kind of thing a cell or a column holds, which is how a header is told from data."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import zip_longest

Row = list[str]

LONGEST_VALUE = 40

_MISSING = re.compile(
    r"(?i)[-–—.:?*…]*|n[/.]?a\.?|nan|null|nil|none|unknown|tb[acd]|true|false|#[A-Z/0]{3,}[!?]?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_PERIOD = re.compile(
    rf"""(?: (?:19|20)\d\d (?![\d%]|[.,]\d+(?![\d.])) | \d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?(?![\d.])
           | \d\d?[- ]{_MONTH}(?![a-z]) | {_MONTH}[- ]\d | \d\d?月 ) .*""",
    re.VERBOSE | re.IGNORECASE,
)
_FIGURE = re.compile(
    r"""(?!\D*000\D*$)  # £000 is a unit.
    [-(<>~+−±△▲ ]* (?:[A-Z]{0,2}[$€£¥₹]|(?:USD|EUR|GBP|JPY|CHF)\ ?)? [-( ]*
    \.?\d[\d,.:'’ ]* (?:[eE][-+]?\d+)? [^\d\s+]{0,6} (?:\ ?\[.*\])?""",
    re.VERBOSE,
)


class Kind(Enum):
    BLANK = auto()
    """An empty cell, or a mark such as n/a, which a column of any kind may hold."""
    WORDS = auto()
    PERIOD = auto()
    """A year or a date, which may be a value or a column's name."""
    FIGURE = auto()


VALUES = (Kind.PERIOD, Kind.FIGURE)


def kind_of(cell: str) -> Kind:
    return Kind.WORDS if len(cell) > LONGEST_VALUE else _kind_of(cell)


def column_kinds(rows: Iterable[Row]) -> list[Kind]:
    """The kind that each column mostly holds."""
    return [_commonest(column) for column in zip_longest(*rows, fillvalue="")]


def filled(row: Row) -> list[int]:
    """The columns in which the row has something."""
    return [column for column, cell in enumerate(row) if cell]


def unit_of(cell: str) -> str:
    """What a figure has besides its number, such as "$m"."""
    return re.sub(r"[-+−()\d\s.,]", "", cell)


def one_line(cell: str) -> str:
    """A cell's text with plain spaces. A line break never joins two figures."""
    if "\n" in cell:
        cell = re.sub(r"(?<=\d)[^\S\n]*+\n\s*+(?=\d)", "; ", cell)
    return " ".join(cell.split())


@lru_cache(4096)
def _kind_of(cell: str) -> Kind:
    if _MISSING.fullmatch(cell):
        return Kind.BLANK
    if _PERIOD.fullmatch(cell):
        return Kind.PERIOD
    return Kind.FIGURE if _FIGURE.fullmatch(cell) else Kind.WORDS


def _commonest(column: Iterable[str]) -> Kind:
    count = Counter(map(kind_of, column))
    if count[Kind.WORDS] > count[Kind.PERIOD] + count[Kind.FIGURE]:
        return Kind.WORDS
    if count[Kind.FIGURE]:
        return Kind.FIGURE
    return Kind.PERIOD if count[Kind.PERIOD] else Kind.BLANK
