"""The number of a list's item, in the style that the list has."""

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def numeral(number: int, style: str) -> str:
    """`style` is named as in Word, such as `lowerRoman`. Any other gives digits."""
    if style.endswith("Letter") and 0 < number <= 26:
        written = chr(ord("a") + number - 1)
    elif style.endswith("Roman") and 0 < number < 4000:
        written = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            written += letters * times
    else:
        return str(number)
    return written.upper() if style.startswith("upper") else written
