"""List numbers in the styles that Office has, Japanese ones among them."""

from agents.sources.files.layout.numbering import numeral

_KANJI = "〇一二三四五六七八九"
_DIGITS = dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), "０１２３４５６７８９")
_DIGITS["ideographDigital"] = _KANJI
_AIUEO = (
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
)
_IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
)
_SERIES = {
    "aiueo": _AIUEO,
    "aiueoFullWidth": _AIUEO,
    "iroha": _IROHA,
    "irohaFullWidth": _IROHA,
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
}
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def office_numeral(number: int, style: str) -> str:
    """`style` is named as in Word, such as `japaneseCounting`. An unknown one gives digits."""
    if style in _DIGITS:
        return str(number).translate(str.maketrans("0123456789", _DIGITS[style]))
    if 0 < number <= len(_SERIES.get(style, "")):
        return _SERIES[style][number - 1]
    match style:
        case "none" | "bullet":
            return ""
        case "decimalZero":
            return f"{number:02}"
        case "decimalEnclosedParen":
            return f"({number})"
        case "ordinal":
            return f"{number}{_ENDINGS.get(0 if 10 < number % 100 < 14 else number % 10, 'th')}"
        case "lowerLetter" | "upperLetter" if 26 < number <= 780:
            times, place = divmod(number - 1, 26)
            return numeral(place + 1, style) * (times + 1)
        case "japaneseCounting" | "chineseCounting" | "chineseCountingThousand" if 0 < number < 1e4:
            places = zip(map(int, f"{number:04}"), ("千", "百", "十", ""), strict=True)
            return "".join(unit if n == 1 and unit else _KANJI[n] + unit for n, unit in places if n)
    return numeral(number, style)
