"""What a figure can mean, whichever way it is spelt."""

from enum import Enum, auto
from typing import NamedTuple


class Hedge(Enum):
    NONE = auto()
    ABOUT = auto()
    NEARLY = auto()
    OVER = auto()
    UNDER = auto()
    DECIMAL = auto()
    """As in "1.2 million", which readers take as rounded to its last digit."""


class Sign(Enum):
    NONE = auto()
    MINUS = auto()
    UP = auto()
    DOWN = auto()
    EITHER = auto()
    """A word nearby may stand for a minus sign, as in "a loss of $5"."""


class Unit(NamedTuple):
    dimension: str
    size: float = 1
    variety: str = ""
    """Which dollar or which degree, if the text says."""


class Amount(NamedTuple):
    value: float
    unit: Unit
    fraction: bool = False
    """A share such as "a third", which no percentage spells exactly."""


class Date(NamedTuple):
    """A part that is not given is 0."""

    year: int = 0
    month: int = 0
    day: int = 0


class Years(NamedTuple):
    """A decade or a century."""

    first: int
    last: int


# A string stands for what can only match exactly: a time of day, or a version number.
Meaning = Amount | Date | Years | str


class Figure(NamedTuple):
    start: int
    end: int
    meanings: tuple[Meaning, ...]
    """More than one where the spelling is ambiguous, as 3/5 is. The likeliest comes first."""
    hedge: Hedge = Hedge.NONE
    scale: float = 1
    """The million of "5 million", which the other end of a range may share."""
    in_a_name: bool = False
    sign: Sign = Sign.NONE
    subject: str = ""
    """A name, as in Excel 2019. A source that never mentions it has no say in the figure."""
