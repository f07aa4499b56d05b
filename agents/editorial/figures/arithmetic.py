"""Recomputes a figure that a writer worked out from others."""

import math
from collections.abc import Sequence

from agents.editorial.figures.hedges import ABOUT, honest_range, last_place
from agents.editorial.figures.meanings import Amount, Figure, Hedge, Sign, Unit
from agents.editorial.figures.numerals import tidy
from agents.editorial.figures.units import BARE, COUNT, PERCENT, POINTS
from agents.editorial.model.finding import Operation


def amount_of(figure: Figure) -> Amount | None:
    """The figure as a quantity, which a year can be too."""
    return next((it for it in figure.meanings if isinstance(it, Amount)), None)


def computed(operation: Operation, operands: Sequence[Figure]) -> Amount | None:
    """The result, or None if the operation cannot be done on these figures."""
    amounts = [amount for figure in operands if (amount := amount_of(figure))]
    if len(amounts) < max(len(operands), 2) or (len(amounts) > 2 and operation != "sum"):
        return None
    units = [it.unit for it in amounts if it.unit not in (BARE, COUNT)] or [BARE]
    alike = all(unit.dimension == units[0].dimension for unit in units)
    values = [
        (_in_unit(amount, units[0]) if alike else amount.value)
        * (-1 if figure.sign is Sign.MINUS else 1)
        for amount, figure in zip(amounts, operands, strict=True)
    ]
    first, second = values[:2]
    match operation:
        case "sum" if alike:
            return Amount(sum(values), units[0])
        case "difference" if alike:
            return Amount(abs(first - second), units[0])
        case "ratio" if second:
            return Amount(first / second, BARE)
        case "percentage" if alike and second:
            return Amount(100 * first / second, PERCENT)
        case "percentage_change" if alike and first:
            return Amount(100 * (second - first) / abs(first), PERCENT)
    return None


def agrees(figure: Figure, result: Amount, operation: Operation) -> bool:
    """Whether the figure is the result, to its last digit or as far as its hedge allows."""
    if not (amount := amount_of(figure)):
        return False
    if operation == "ratio" and amount.unit == PERCENT:
        result = Amount(100 * result.value, PERCENT)
    wrong_way = (Sign.UP,) if result.value < 0 else (Sign.DOWN, Sign.MINUS)
    if operation == "percentage_change" and figure.sign in wrong_way:
        return False
    if not _same_kind(amount.unit, result.unit):
        return False
    low, high = honest_range(amount, figure.hedge)
    if figure.hedge in (Hedge.NONE, Hedge.ABOUT):
        digit = min(10.0 ** math.floor(math.log10(last_place(amount.value))), figure.scale)
        rounding = min(digit / 2, amount.value * ABOUT)
        low, high = min(low, amount.value - rounding), max(high, amount.value + rounding)
    return tidy(low) <= tidy(abs(_in_unit(result, amount.unit))) <= tidy(high)


def spelt(result: Amount, like: Figure) -> str:
    """The result in digits, in the unit of the figure that was written for it."""
    amount = amount_of(like)
    value = _in_unit(result, amount.unit) if amount else result.value
    digits = f"{value:,.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"
    return f"{digits}%" if result.unit == PERCENT else digits


def _in_unit(amount: Amount, unit: Unit) -> float:
    same = amount.unit.dimension == unit.dimension
    return amount.value * amount.unit.size / unit.size if same else amount.value


def _same_kind(one: Unit, other: Unit) -> bool:
    if shares := {one, other} & {PERCENT, POINTS}:
        return shares == {one, other}
    return one.dimension == other.dimension or bool({one, other} & {BARE, COUNT})
