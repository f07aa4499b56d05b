"""Words such as "about" and "over", and how far they let a figure lie from the source's."""

import math
import re
from decimal import Decimal

from agents.editorial.figures.meanings import Amount, Figure, Hedge
from agents.editorial.figures.numerals import one_of

# As shares of the figure: "about 2 million" may be 2.2 million, and "over 100" may be 140.
ABOUT = 0.125
BEYOND = 0.5
# However fine its last digit, a bound has this much room: "over 1,200" may be 1,340.
LEAST_BEYOND = 0.15
# In percentage points: a third is 33%, and "about a third" is 29% to 38%.
FRACTION_SPELT = 0.7
FRACTION_STEP = 10

_BEFORE = {
    Hedge.ABOUT: "about|around|approximately|approx.|roughly|some|circa|estimated|estimated at"
    "|close to|near|~|≈|約|およそ|ほぼ|概ね|おおむね",
    Hedge.NEARLY: "nearly|almost|just under|just short of|just shy of|approaching",
    Hedge.OVER: "over|more than|greater than|higher than|longer than|above|at least|upwards of"
    "|in excess of|exceed|exceeds|exceeded|exceeding|topped|surpassed|no fewer than|no less than"
    "|>|≥|少なくとも",
    Hedge.UNDER: "under|less than|fewer than|lower than|below|up to|at most|within|no more than"
    "|not more than|<|≤|最大",
}
_AFTER = {
    Hedge.ABOUT: " or so|-odd|程度|前後|ほど|くらい|ぐらい",
    Hedge.NEARLY: "近く|近い|弱|足らず|に迫",
    Hedge.OVER: "+|-plus| or more|以上|超|を超|を越|を上回|を突破|突破|余|あまり|強",
    Hedge.UNDER: " or less| or fewer|未満|以下|以内|を下回|に満たな",
}
_HEDGES_BEFORE = {word: hedge for hedge, words in _BEFORE.items() for word in words.split("|")}
_HEDGES_AFTER = {word: hedge for hedge, words in _AFTER.items() for word in words.split("|")}
LEADING_HEDGE = rf"({one_of(_HEDGES_BEFORE)}) ?(?:an? )?"
_HEDGE_BEFORE = re.compile(rf"(?:(?<![a-z])|(?![a-z])){LEADING_HEDGE}\Z")
_HEDGE_AFTER = re.compile(rf"[ァ-ヺー一-鿿]{{0,4}}?({one_of(_HEDGES_AFTER)})")
# Amounts are compared without their signs, and what is below -2 is over 2.
_TURNED_BELOW_ZERO = {
    **dict.fromkeys(("below", "lower than", "<", "≤", "以下", "を下回"), Hedge.OVER),
    **dict.fromkeys(("above", "higher than", ">", "≥", "を上回"), Hedge.UNDER),
}
# A large number is passed as a milestone, and a small one as in "passed 40 laws".
LEAST_MILESTONE = 1000
_MILESTONES = ("passed ", "passes ", "passing ", "crossed ", "tops ")


def hedged(text: str, figure: Figure, *, is_negative: bool = False) -> Figure:
    """The figure with the hedge that stands beside it, if one does."""
    turned = _TURNED_BELOW_ZERO if is_negative else {}
    if after := _HEDGE_AFTER.match(text, figure.end):
        return figure._replace(hedge=turned.get(after[1], _HEDGES_AFTER[after[1]]), end=after.end())
    if text.endswith(("| ", ": "), 0, figure.start):
        return figure  # This only saves time in a long table.
    if before := _HEDGE_BEFORE.search(text, max(figure.start - 17, 0), figure.start):
        hedge = turned.get(before[1], _HEDGES_BEFORE[before[1]])
        return figure._replace(hedge=hedge, start=before.start())
    if text.endswith(_MILESTONES, 0, figure.start):
        amount = figure.meanings[-1]
        if isinstance(amount, Amount) and amount.value >= LEAST_MILESTONE:
            return figure._replace(hedge=Hedge.OVER)
    return figure


def honest_range(amount: Amount, hedge: Hedge) -> tuple[float, float]:
    """The least and the most that the source may say."""
    value = amount.value
    step = FRACTION_STEP if amount.fraction else last_place(value)
    near = min(step / 2, value * ABOUT)
    far = min(max(step * 0.999, value * LEAST_BEYOND), value * BEYOND)
    digit = 10.0 ** math.floor(math.log10(step)) / 2
    exact = min(FRACTION_SPELT, value / 20) if amount.fraction and value % 1 else 0
    below, above = {
        Hedge.NONE: (exact, exact),
        Hedge.ABOUT: (near, near),
        Hedge.DECIMAL: (digit, digit * 0.999),
        Hedge.NEARLY: (near, 0),
        Hedge.OVER: (0, far),
        Hedge.UNDER: (far, 0),
    }[hedge]
    return value - below, value + above


def last_place(value: float) -> float:
    """The step that a number is rounded to: 100 for 1,200, 50 for 250 and 0.1 for 4.2."""
    _, digits, exponent = Decimal(repr(value)).normalize().as_tuple()
    return 10.0 ** int(exponent) * (5 if len(digits) > 1 and digits[-1] == 5 else 1)


def contradicts(one: Hedge, other: Hedge) -> bool:
    """Whether the hedges point opposite ways, as in "over 100" and "nearly 100"."""
    hedges = {one, other}
    return Hedge.OVER in hedges and bool(hedges & {Hedge.UNDER, Hedge.NEARLY})
