"""How far a figure may lie from the source's and still be honest."""

import math
from decimal import Decimal

from agents.editorial.figures.meanings import Amount, Hedge

# As shares of the figure: "about 2 million" may be 2.2 million, and "over 100" may be 140.
ABOUT = 0.125
BEYOND = 0.5
# However fine its last digit, a bound has this much room: "over 1,200" may be 1,340.
LEAST_BEYOND = 0.15
# In percentage points: a third is 33%, and "about a third" is 29% to 38%.
FRACTION_SPELT = 0.7
FRACTION_STEP = 10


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
