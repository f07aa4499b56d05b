"""Reads one number: digits with any separators, English words, kanji, and their scales."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"""
_VALUES = [*range(20), *range(20, 100, 10)]
CARDINALS = dict(zip(_CARDINALS.split(), _VALUES, strict=True))
ORDINALS = dict(zip(_ORDINALS.split(), _VALUES, strict=True))
SCALES = {
    "dozen": 12, "hundred": 1e2, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7,
    "billion": 1e9, "trillion": 1e12,
}  # fmt: skip
_SHORT_SCALES = {"k": 1e3, "mn": 1e6, "mln": 1e6, "mil": 1e6, "bn": 1e9, "bln": 1e9, "tn": 1e12}
_MONEY_SCALES = {"m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12}
_KANJI_SCALES = {"十": 10, "百": 1e2, "千": 1e3, "万": 1e4, "億": 1e8, "兆": 1e12}
KANJI_DIGITS = "〇一二三四五六七八九"
KANJI = KANJI_DIGITS + "".join(_KANJI_SCALES)
_AS_DIGITS = str.maketrans(KANJI_DIGITS + "・点", "0123456789..")


def one_of(spellings: Iterable[str]) -> str:
    """A pattern for any of the words, which tries the longest first."""
    # Grouped by their first letters, most words are ruled out at one look.
    endings = defaultdict[str, list[str]](list)
    for word in sorted(spellings, key=lambda it: (-len(it), it)):
        endings[re.escape(word[:1])].append(re.escape(word[1:]))
    groups = (f"{first}(?:{'|'.join(rest)})" for first, rest in endings.items())
    return f"(?:{'|'.join(groups)})"


_DIGITS = re.compile(
    r"""(?:
        (?P<commas> [1-9]\d{0,2}(?:,\d\d){0,4}(?:,\d{3}){1,6}(?:\.\d{1,9})? )
      | (?P<dots> [1-9]\d{0,2}(?:(?:\.\d{3}){1,6},\d{1,9}|(?:\.\d{3}){2,6}) )
      | (?P<spaces> [1-9]\d{0,2}(?:[ '’]\d{3}){1,6}(?:[.,]\d{1,9})? )
      | (?P<comma> (?<!,)(?:\d{1,3},\d\d?|0,\d{3})(?!,\d) )
      | \d{0,30}\.\d{1,30} | \d{1,30}
    )(?!\d)""",
    re.VERBOSE,
)
_DOT_MAY_GROUP = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_KANJI_DIGITS = re.compile(f"[{KANJI_DIGITS}]{{1,12}}(?:[・点][{KANJI_DIGITS}]{{1,6}})?")
_KANJI_SCALE = re.compile(f" ?({one_of(_KANJI_SCALES)})")
_WORD = re.compile(r"(?:-| (?:and )?)?([a-z]+)\b")
_AND_A_HALF = re.compile(r"[ -]and[ -]a[ -]half\b| ?½| 1/2(?![\d/])")
_SCALE = re.compile(rf"[ -]?({one_of([*SCALES, *_SHORT_SCALES, *_MONEY_SCALES])}|cr)s?(?![a-z\d])")
_LONGEST = 16

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LEVELLED = str.maketrans(f"{RAISED}⁻⁺–", "0123456789-+-", "^(){}")
_EXPONENT = rf"[⁻⁺]?[{RAISED}]{{1,3}}(?![{RAISED}])|\^[({{]?[-–+]?\d{{1,3}}(?!\d|\.\d)[)}}^]?"
POWER = re.compile(rf"(?P<base>[1-9]\d?)(?!¹(?![{RAISED}]))(?P<exponent>{_EXPONENT})")
SCIENTIFIC = re.compile(
    rf"(?:(?P<factor>\d{{1,3}}(?:\.\d{{1,20}})?) ?[×x*·⋅] ?(?=10))?{POWER.pattern}"
    r"|(?P<mantissa>\d(?:\.\d{1,20})?|\d{2,3}(?:\.\d{1,20})?(?=e[-+]))"
    r"e(?P<tens>[-+]?\d{1,3})(?![a-z\d])"
)
# Well within what a float holds, whatever scale or unit follows.
_MOST_DIGITS = 200


class Numeral(NamedTuple):
    values: tuple[float, ...]
    end: int
    scale: float = 1


def tidy(value: float) -> float:
    """Drops the noise of floating point, so that 1.1 million is 1,100,000."""
    return float(f"{value:.14g}")


def numeral_at(
    text: str, start: int, *, money: bool = False, rupees: bool = False
) -> Numeral | None:
    """The number that starts here in lower-case text. With `money`, "m" is a million."""
    if "a" <= text[start] <= "z":
        numeral = _in_words(text, start)
    else:
        numeral = _with_exponent(text, start) or _in_digits(text, start)
    if not numeral:
        return None
    values, end, scale = numeral
    if half := _AND_A_HALF.match(text, end):
        values, end = (values[0] + scale / 2,), half.end()
    while (word := _SCALE.match(text, end)) and scale < 1e12:
        size = (SCALES | _SHORT_SCALES | (_MONEY_SCALES if money else {})).get(word[1])
        if word[1] == "cr" and rupees:
            size = SCALES["crore"]  # After other money it marks a credit.
        if not size:
            break
        values, end, scale = (values[0] * size,), word.end(), scale * size
    return Numeral(tuple(map(tidy, values)), end, scale)


def _with_exponent(text: str, start: int) -> Numeral | None:
    """A number such as 2³², 1.2 × 10^6 or 1.20e+06."""
    if not (found := SCIENTIFIC.match(text, start)):
        return None
    base = int(found["base"] or 10)
    exponent = int((found["exponent"] or found["tens"]).translate(_LEVELLED))
    if abs(exponent) * math.log10(base) > _MOST_DIGITS:
        return None
    factor, power = found["factor"] or found["mantissa"], float(base) ** exponent
    return Numeral((float(factor or 1) * power,), found.end(), max(power, 1) if factor else 1)


def _digits(text: str, at: int) -> Numeral | None:
    if kanji := _KANJI_DIGITS.match(text, at):
        return Numeral((float(kanji[0].translate(_AS_DIGITS)),), kanji.end())
    if not (found := _DIGITS.match(text, at)):
        return None
    grouping = {"commas": ",", "dots": r"\.", "spaces": "[ '’]"}.get(found.lastgroup or "")
    value = float((re.sub(grouping, "", found[0]) if grouping else found[0]).replace(",", "."))
    ambiguous = _DOT_MAY_GROUP.fullmatch(found[0])
    return Numeral((value, value * 1000) if ambiguous else (value,), found.end())


def _in_digits(text: str, start: int) -> Numeral | None:
    """A number in digits, which may be mixed with kanji, as in 1億2,500万 and 3千."""
    parts: list[float] = []
    end, scale = start, 1.0
    while len(parts) < _LONGEST:
        digits = _digits(text, end)
        kanji = _KANJI_SCALE.match(text, digits.end if digits else end)
        if digits and not kanji and not parts:
            return digits
        if digits:
            parts.append(digits.values[0])
            end, scale = digits.end, 1
        if not kanji:
            break
        size = _KANJI_SCALES[kanji[1]]
        parts = _scaled(parts, size) if digits or size >= 1e4 else [*parts, size]
        end, scale = kanji.end(), size if digits else scale * size
    return Numeral((sum(parts),), end, scale) if parts else None


def _in_words(text: str, start: int) -> Numeral | None:
    parts: list[float] = []
    end, scale = start, 1.0
    room = float("inf")
    while len(parts) < _LONGEST and scale < 1e12 and (found := _WORD.match(text, end)):
        word = found[1]
        value = CARDINALS.get(word, ORDINALS.get(word))
        joined_by_and = found[0].startswith(" and ")
        if word in SCALES and not joined_by_and:
            parts, room = _scaled(parts, SCALES[word]), SCALES[word]
            scale *= room
        elif value is None or value >= room or (joined_by_and and _starts_anew(text, found, room)):
            break
        else:
            parts.append(value)
            room, scale = 10 if value >= 20 else 0, 1
        end = found.end()
        if word in ORDINALS:
            break
    return Numeral((sum(parts),), end, scale) if parts else None


def _starts_anew(text: str, word: re.Match[str], room: float) -> bool:
    """Whether a word after "and" starts another number, as in "two million and five million"."""
    following = _WORD.match(text, word.end())
    return room < 100 or bool(following and SCALES.get(following[1]) == room)


def _scaled(parts: list[float], size: float) -> list[float]:
    """The parts, with the scale applied to the last and to smaller ones just before it."""
    cut = max(len(parts) - 1, 0)
    while cut and parts[cut - 1] < size:
        cut -= 1
    return [*parts[:cut], (sum(parts[cut:]) if parts else 1) * size]
