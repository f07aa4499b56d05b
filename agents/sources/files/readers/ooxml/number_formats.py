"""Shows a workbook's number as its format does: 0.125 under `0.0%` is 12.5%."""

import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from agents.sources.files.readers.ooxml.date_formats import date_format

Show = Callable[[float], str]

LONGEST_FORMAT = 255

_TOKEN = re.compile(r'"[^"]*"?|\[[^\]]*\]|[\\_*].|general|e[-+]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d*\.?\d+)\]")
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq,
    ">": operator.gt, ">=": operator.ge, "<>": operator.ne,
}  # fmt: skip
_PLACES = ("0", "#", "?")
_AS_EXCEL_ROUNDS = Context(prec=700, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    applies: Callable[[float], bool]
    show: Show
    minus: str
    """What goes before a negative number. Empty if the section has a sign of its own."""


def general(number: float) -> str:
    """A number with no format, to ten digits, which drops the noise of floating point."""
    text = f"{number:.10g}"
    if "e" not in text:
        return text
    if 1 < abs(number) < 1e15:
        return f"{number:.0f}"
    return f"{Decimal(text):f}" if 1e-10 < abs(number) < 1 else text.upper()


def number_format(code: str, from_1904: bool = False) -> Show:
    """The function that shows a number in this format."""
    if code.lower() in ("", "general", "@") or len(code) > LONGEST_FORMAT:
        return general
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        parts.append([]) if token == ";" else parts[-1].append(token)
    parts = [part for part in parts[:3] if "@" not in part] or [["General"]]
    codes = "".join(" " if token[0] in '"\\_*' else token for token in parts[0])
    if as_date := date_format(codes, from_1904):
        return lru_cache(8192)(partial(_date_or_number, as_date))
    sections = [_section(part, place, len(parts)) for place, part in enumerate(parts)]

    def show(number: float) -> str:
        for applies, shown, minus in sections:
            if applies(number):
                text = shown(abs(number)).strip()
                return minus + text if number < 0 and re.search("[1-9]", text) else text
        return general(number)

    return show


def _date_or_number(as_date: Show, number: float) -> str:
    try:
        return as_date(number)
    except (OverflowError, ValueError):  # After the year 9999, or before the year 1.
        return general(number)


def _section(tokens: list[str], place: int, count: int) -> _Section:
    """One of a format's parts: for positive numbers, negative ones and zero, or by a condition."""
    if condition := next(filter(None, map(_CONDITION.fullmatch, tokens)), None):
        comparison, bound = condition[1], float(condition[2])
    elif place == count - 1:
        comparison, bound = "<", float("inf")
    else:
        comparison, bound = "<" if place else ">" if count > 2 else ">=", 0
    compare = _COMPARISONS[comparison]
    # Where only a colour marks a loss, the text needs a sign.
    is_signed = (place or condition) and re.search(r"[-−(△▲▼↓]|CR|DR", _literal(tokens))
    return _Section(lambda it: compare(it, bound), _digits(tokens), "" if is_signed else "-")


def _literal(tokens: list[str]) -> str:
    """What the tokens print as they are."""
    text = ""
    for token in tokens:
        if token.startswith("[$"):
            text += token[2:-1].partition("-")[0]
        elif token[0] in '"\\':
            text += token[1:] if token[0] == "\\" else token.strip('"')
        elif token[0] not in "[_*,?#":
            text += token
    return text


def _digits(tokens: list[str]) -> Show:
    """How a section shows a number that is not negative."""
    places = [at for at, it in enumerate(tokens) if it in _PLACES or it.lower() == "general"]
    # Accounts show zero as a dash, padded with "??".
    if not places or re.search(r'-"?\?\?(?![?/0#.])', "".join(tokens)):
        return lambda _: _literal(tokens)
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    while tokens[end:] and re.match(r"[,.\d]|/\d", "".join(tokens[end : end + 2])):
        end += 1
    before, body, after = _literal(tokens[:start]), tokens[start:end], _literal(tokens[end:])
    pattern = "".join(body)
    power = 2 * tokens.count("%") - 3 * len("".join(re.findall(r",+(?=\.|$)", pattern)))
    show: Show
    if pattern.lower().startswith("general"):
        show = general
    elif "/" in body:
        show = _fraction(pattern)
    elif scientific := re.fullmatch(r"[#0?]([#0?]*\.?[#0?]*)[Ee][-+][0#]+", pattern):
        show = f"{{:.{len(scientific[1].replace('.', ''))}E}}".format
    else:
        show = _decimal(body, power)
    return lambda number: before + show(number) + after


def _decimal(tokens: list[str], power: int) -> Show:
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, decimals = tokens[:point], [it for it in tokens[point:] if it in _PLACES]
    step, least = Decimal(1).scaleb(-len(decimals)), len("".join(decimals).rstrip("#?"))
    grouping = ",f" if "," in "".join(whole).rstrip(",") else "f"
    is_masked = any(token not in (*_PLACES, ",") for token in whole)
    width = whole.count("0")

    is_simple = width <= 1 and least == len(decimals) and not is_masked

    def show(number: float) -> str:
        exact = Decimal(f"{number:.15g}").scaleb(power)
        rounded = _AS_EXCEL_ROUNDS.quantize(exact, step)
        if is_simple:
            return format(rounded, grouping)
        units, _, rest = format(rounded, "f" if is_masked else grouping).partition(".")
        units = _masked(units.zfill(width), whole) if is_masked else units.zfill(width)
        rest = rest.rstrip("0").ljust(least, "0")
        return f"{units}.{rest}" if rest else units

    return show


def _masked(digits: str, tokens: list[str]) -> str:
    """Digits dealt into a pattern such as 000-0000, from the right."""
    text = ""
    for token in reversed(tokens):
        if token in _PLACES:
            digits, text = digits[:-1], digits[-1:] + text
        elif digits or token != "\\,":
            text = _literal([token]) + text
    return digits + text


def _fraction(pattern: str) -> Show:
    above, _, below = pattern.partition("/")
    is_mixed = " " in above
    fixed = int(below) if below.isdigit() else 0

    def show(number: float) -> str:
        if fixed:
            top, bottom = round(number * fixed), fixed
        else:
            top, bottom = (
                Fraction(number).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
            )
        whole, top = divmod(top, bottom) if is_mixed else (0, top)
        return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)

    return show
