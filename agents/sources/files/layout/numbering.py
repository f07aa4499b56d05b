"""The number of a list's item, in the style that the list has."""

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_KANJI = "〇一二三四五六七八九"
_DIGITS = dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), "０１２３４５６７８９")
_DIGITS["ideographDigital"] = _KANJI
_SERIES = {
    "aiueo": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨ"
    "ラリルレロワヲン",
    "iroha": "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキ"
    "ユメミシヱヒモセス",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
}
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def numeral(number: int, style: str) -> str:
    """The number in a style named as in Word, such as `japaneseCounting`, or else in digits."""
    if style in _DIGITS:
        return str(number).translate(str.maketrans("0123456789", _DIGITS[style]))
    if 0 < number <= len(series := _SERIES.get(style.removesuffix("FullWidth"), "")):
        return series[number - 1]
    match style:
        case "none" | "bullet":
            return ""
        case "decimalZero":
            return f"{number:02}"
        case "decimalEnclosedParen":
            return f"({number})"
        case "ordinal":
            return f"{number}{_ENDINGS.get(0 if 10 < number % 100 < 14 else number % 10, 'th')}"
        case "lowerLetter" | "upperLetter" if 0 < number <= 780:
            times, place = divmod(number - 1, 26)
            return _in_case(style, chr(ord("a") + place) * (times + 1))
        case "lowerRoman" | "upperRoman" if 0 < number < 4000:
            return _in_case(style, _roman(number))
        case "japaneseCounting" | "chineseCounting" | "chineseCountingThousand" if 0 < number < 1e4:
            places = zip(map(int, f"{number:04}"), ("千", "百", "十", ""), strict=True)
            return "".join(unit if n == 1 and unit else _KANJI[n] + unit for n, unit in places if n)
    return str(number)


def _roman(number: int) -> str:
    written = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        written += letters * times
    return written


def _in_case(style: str, letters: str) -> str:
    return letters.upper() if style.startswith("upper") else letters
