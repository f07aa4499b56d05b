"""Whether an amount is a gain or a loss, by its sign or by the words beside it."""

import re

from agents.editorial.figures.meanings import Sign

_MINUS = re.compile(r"(?:(?<=[ (:,|=ぁ-ゖ])(?<![\d%] )[-–]|\bminus |マイナス|[▲△])$")
_BY = r"(?: by| of)? (?:(?:about|around|roughly|nearly|almost|over|more than|just|only) )?$"
_RISE = r"r[io]se[ns]?|gr[eo]w[ns]?|increase[ds]?|gain(?:ed|s)?|jump(?:ed|s)?|climb(?:ed|s)?"
_FALL = r"fell|fall(?:en|s)?|drop(?:ped|s)?|decline[ds]?|decrease[ds]?|shr[aiu]nks?"
_CHANGES = {
    Sign.UP: (
        re.compile(rf"\b(?:{_RISE}|up){_BY}|(?:\+|プラス)$"),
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
    r"|[減損赤縮落低下]|[-–]$"
)
_OPPOSED = ({Sign.UP, Sign.DOWN}, {Sign.UP, Sign.MINUS}, {Sign.NONE, Sign.MINUS})


def sign_around(text: str, start: int, end: int, *, is_a_rate: bool) -> tuple[Sign, int]:
    """The sign, and where the figure starts with it."""
    if minus := _MINUS.search(text, max(start - 6, 0), start):
        return Sign.MINUS, minus.start()
    reach = max(start - 60, 0)
    # Words turn only a rate: "set up 5 berths" is no rise.
    if is_a_rate:
        for sign, (before, after) in _CHANGES.items():
            if before.search(text, reach, start) or after.match(text, end):
                return sign, start
    loss = _LOSS.search(text, reach, start) or _LOSS.search(text, end, end + 30)
    return Sign.EITHER if loss else Sign.NONE, start


def opposed(one: Sign, other: Sign) -> bool:
    return {one, other} in _OPPOSED
