"""MathML as one line, in which the digits of a fraction, a power or an index stay apart."""

import re

from agents.sources.files.layout.elements import Element
from agents.sources.files.layout.marks import lowered, raised

_INVISIBLE_OPERATORS = re.compile("[\u2061-\u2064]")
_ONE_TERM = re.compile(r"[\d.,]+|[^\W\d]+|.?")
_WHOLE_NUMBER = re.compile(r"[+−-]?\d+")


def formula(element: Element | str) -> str:
    if isinstance(element, str):
        return _INVISIBLE_OPERATORS.sub("", " ".join(element.split()))
    parts = [formula(it) for it in element.children if not isinstance(it, str) or it.strip()]
    match element.tag, parts:
        case "mfrac", [above, below]:
            return f" {_grouped(above)}/{_grouped(below)} "
        case "msup", [base, power]:
            return base + _power(power)
        case "msub" | "munder", [base, index]:
            return base + _index(index)
        case "msubsup" | "munderover", [base, index, power]:
            return base + _index(index) + _power(power)
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))} "
        case "mroot", [base, degree]:
            return f" {raised(degree)}√{_grouped(base)} "
        case "mfenced", _:
            fence = {"open": "(", "close": ")", **element.attributes}
            return f"{fence['open']}{', '.join(parts)}{fence['close']}"
        case "mtable", _:
            return "; ".join(parts)
        case "mtr" | "mmultiscripts", _:
            return ", ".join(filter(None, parts))
        case "mo", ["=" | "≈" | "≠" | "<" | ">" | "≤" | "≥" | "×" | "±" as sign]:
            return f" {sign} "
        case "mtext" | "mspace", _:
            return f" {''.join(parts)} "
    return "".join(parts)


def _grouped(terms: str) -> str:
    terms = terms.strip()
    return terms if _ONE_TERM.fullmatch(terms) else f"({terms})"


def _power(text: str) -> str:
    return raised(text) if _WHOLE_NUMBER.fullmatch(text) else f"^{_grouped(text)} "


def _index(text: str) -> str:
    return lowered(text) if _WHOLE_NUMBER.fullmatch(text) else f"_{_grouped(text)} "
