"""Whether an amount is a gain or a loss, by its sign or by the words beside it."""

import re

from agents.editorial.figures.hedges import LEADING_HEDGE
from agents.editorial.figures.meanings import Figure, Sign
from agents.editorial.figures.units import CURRENCY_SYMBOLS

_MINUS = re.compile(r"(?:(?<=[ \t(:,|=ぁ-ゖ])(?<![\d%] )[-–]|\bminus |マイナス|[▲△])\Z")
_QUALIFIED = (
    r"(?:an? )?(?:just |only |well |further |another |as (?:much|many|little) as "
    rf"|(?:average|total) of )?(?:{LEADING_HEDGE})?\Z"
)
# "Fell below 2%" gives a level, and no change.
_LEVEL = r" (?:(?:just |well )?(?:above|below)|under|near |higher|lower)"
_BY = rf"(?: \w+ly| again| further)?(?:,? by| of|(?!{_LEVEL})) {_QUALIFIED}"
_FOLLOWS_BY = re.compile(f" by {_QUALIFIED}")
_RISE = r"r[io]se[ns]?|gr[eo]w[ns]?|increase[ds]?|gain(?:ed|s)?|jump(?:ed|s)?|climb(?:ed|s)?"
_FALL = r"fell|fall(?:en|s)?|drop(?:ped|s)?|decline[ds]?|decrease[ds]?|shr[aiu]nks?"
_CHANGES = {
    Sign.UP: (
        re.compile(rf"\b(?:{_RISE}|up){_BY}|(?:\+|プラス)\Z"),
        re.compile(r" (?:rise|increase|gain|jump)\b|[のも]?(?:増|上昇|上が)"),
    ),
    Sign.DOWN: (
        re.compile(rf"\b(?:{_FALL}|down){_BY}"),
        re.compile(r" (?:fall|drop|decline|decrease)\b|[のも]?(?:減|低下|下落|下が)"),
    ),
}
_LOSS = re.compile(
    r"\b(?:fell|fall|drop|declin|decreas|shr[aiu]nk|down|los[ste]|deficit|negative|contract|cut"
    r"|reduc|below|lower|less|fewer|sli[dp]|s[aiu]nk|plung|slump|tumbl|dip|shed|eas(?:ed|ing))"
    r"|(?<!増)減|[損赤縮落低下]|[-–]\Z"
)
# Accounts put a loss in brackets.
_OPENS_A_CELL = re.compile(rf"(?:[|:] |[|\t\n{CURRENCY_SYMBOLS}]|  )\(\Z")
_IS_A_CELL = re.compile(
    rf"(?:[|:] |[|\t]|  )[{CURRENCY_SYMBOLS}]?\([^()]+\)(?: *[|;\t]|  |\.?$)", re.M
)
_MORE_OR_FEWER = re.compile(r"[のも]?(?:増(?!減)|減)")
_OPPOSED = ({Sign.UP, Sign.DOWN}, {Sign.UP, Sign.MINUS}, {Sign.NONE, Sign.MINUS})


def signed(text: str, figure: Figure, *, is_a_rate: bool) -> Figure:
    """The figure with the sign that a minus, or the words beside it, give it."""
    start, end = figure.start, figure.end
    if minus := _MINUS.search(text, max(start - 6, 0), start):
        return figure._replace(sign=Sign.MINUS, start=minus.start())
    if text.startswith(")", end) and _OPENS_A_CELL.search(text, max(start - 3, 0), start):
        cell = _IS_A_CELL.search(text, max(start - 4, 0), end + 4)
        return figure._replace(sign=Sign.DOWN if cell else Sign.EITHER)
    reach = max(start - 60, 0)
    # Words turn only a rate or a plain change: "set up 5 berths" is no rise.
    if is_a_rate or _FOLLOWS_BY.search(text, reach, start) or _MORE_OR_FEWER.match(text, end):
        for sign, (before, after) in _CHANGES.items():
            if before.search(text, reach, start) or after.match(text, end):
                return figure._replace(sign=sign)
    loss = _LOSS.search(text, reach, start) or _LOSS.search(text, end, end + 30)
    return figure._replace(sign=Sign.EITHER) if loss else figure


def opposed(one: Sign, other: Sign) -> bool:
    return {one, other} in _OPPOSED
