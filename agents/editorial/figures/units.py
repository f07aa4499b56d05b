"""What a number counts or measures."""

import re

from agents.editorial.figures.meanings import Unit
from agents.editorial.figures.numerals import one_of

BARE = Unit("")
COUNT = Unit("count")
PERCENT = Unit("percent")
POINTS = Unit("percentage points")
METRES = Unit("length")
DEGREES = Unit("degrees")
BELOW_ZERO = Unit("degrees below zero")

RUPEES = Unit("rupee")
_CURRENCIES = {
    Unit("dollar"): "$|dollar|ドル",
    Unit("dollar", variety="US"): "us$|usd|us dollar|u.s. dollar|米ドル",
    Unit("dollar", variety="AU"): "a$|au$|aud|australian dollar|豪ドル",
    Unit("dollar", variety="CA"): "c$|ca$|cad|canadian dollar|カナダドル",
    Unit("dollar", variety="HK"): "hk$|hkd|hong kong dollar|香港ドル",
    Unit("dollar", variety="NZ"): "nz$|nzd|new zealand dollar",
    Unit("dollar", variety="SG"): "s$|sgd|singapore dollar|シンガポールドル",
    Unit("dollar", 0.01): "cent|¢|セント",
    Unit("euro", 0.01): "cent|セント",
    Unit("sterling", 0.01): "pence|ペンス",
    Unit("franc"): "chf|franc|swiss franc|フラン|スイスフラン",
    Unit("peso"): "$|peso|ペソ",
    Unit("euro"): "€|eur|euro|ユーロ",
    Unit("sterling"): "£|gbp|pound|ポンド",
    Unit("yen"): "¥|jpy|yen|円",
    Unit("yuan"): "¥|cny|rmb|yuan|元|人民元",
    RUPEES: "₹|inr|rs|rs.|rupee|ルピー",
    Unit("won"): "₩|krw|won|ウォン",
}
_MEASURES = {
    PERCENT: "%|percent|per cent|per-cent|pct|パーセント",
    POINTS: "percentage point|percentage-point|% point|pp|%ポイント|ポイント|point",
    POINTS._replace(size=0.01): "basis point|basis-point|bp|ベーシスポイント",
    COUNT: "people|person|men|women|children|staff|point|ポイント|人|名|件|社|個|隻|台|本|冊|枚"
    "|頭|匹|校|店|軒|棟|世帯|か国|カ国|ヵ国|か所|カ所|箇所|種類|つ|回|便|票",
    METRES: "m|metre|meter|メートル",
    Unit("length", 1e-3): "mm|millimetre|millimeter|ミリ|ミリメートル",
    Unit("length", 1e-2): "cm|centimetre|centimeter|センチ|センチメートル",
    Unit("length", 1e3): "km|kilometre|kilometer|キロ|キロメートル",
    Unit("length", 0.0254): "inch|inches|インチ",
    Unit("length", 0.3048): "ft|foot|feet|フィート",
    Unit("length", 1609.344): "mi|mile|マイル",
    Unit("area"): "m2|m²|sq m|square metre|square meter|㎡|平方メートル|平米",
    Unit("area", 1e-4): "cm2|cm²|square centimetre|square centimeter",
    Unit("area", 0.09290304): "ft²|sq ft|square foot|square feet|平方フィート",
    Unit("area", 4046.856): "acre|エーカー",
    Unit("area", 1e4): "ha|hectare|ヘクタール",
    Unit("area", 1e6): "km2|km²|sq km|square km|square kilometre|square kilometer|平方キロ",
    Unit("area", 2_589_988): "mi²|sq mi|square mile|平方マイル",
    Unit("volume", 1e-3): "ml|cm3|cm³|millilitre|milliliter|ミリリットル",
    Unit("volume"): "litre|liter|リットル",
    Unit("volume", 1e3): "m3|m³|㎥|cubic metre|cubic meter|立方メートル",
    Unit("volume", 1e12): "km3|km³|cubic kilometre|cubic kilometer",
    Unit("volume", 3.785412): "gallon|ガロン",
    Unit("speed"): "km/h|km/hr|kph|km per hour|km an hour|kilometres per hour"
    "|kilometers per hour|kilometres an hour|kilometers an hour|キロ|キロメートル",
    Unit("speed", 1.609344): "mph|miles per hour|miles an hour|マイル",
    Unit("speed", 1.852): "knot|ノット",
    Unit("mass", 1e-9): "mcg|µg|μg|microgram|マイクログラム",
    Unit("mass", 1e-6): "mg|milligram|ミリグラム",
    Unit("mass", 1e-3): "g|gram|グラム",
    Unit("mass"): "kg|kilo|kilogram|キロ|キログラム",
    Unit("mass", 0.45359237): "lb|pound|ポンド",
    Unit("mass", 1e3): "ton|tonne|トン",
    Unit("time"): "sec|second|秒",
    Unit("time", 60): "min|minute|分",
    Unit("time", 3600): "h|hr|hour|時間",
    Unit("time", 86_400): "day|night|日|日間",
    Unit("time", 7 * 86_400): "week|週|週間",
    Unit("months"): "month|か月|カ月|ヵ月|ヶ月|ケ月|箇月",
    Unit("months", 12): "yr|year|年|年間|歳|才",
    Unit("months", 120): "decade",
    Unit("months", 1200): "centuries",
    DEGREES: "°|degree|度",
    DEGREES._replace(variety="C"): "°c|° c|℃|degrees c|degrees celsius|degrees centigrade",
    DEGREES._replace(variety="F"): "°f|° f|℉|degrees f|degrees fahrenheit",
    BELOW_ZERO: "below zero|degrees below zero|°c below zero|degrees celsius below zero",
    BARE: "st|nd|rd|th|x|times|fold|倍|位|番|度|階|号|周年|割",
}
_PREFIXES = {
    1e3: ("k", "kilo", "キロ"), 1e6: ("m", "mega", "メガ"), 1e9: ("g", "giga", "ギガ"),
    1e12: ("t", "tera", "テラ"),
}  # fmt: skip
_PREFIXED = {
    "power": "{0}w|{1}watt|{2}ワット",
    "energy": "{0}wh|{1}watt hour|{1}watt-hour|{2}ワット時",
    "data": "{0}b|{1}byte|{2}バイト",
    "frequency": "{0}hz|{1}hertz|{2}ヘルツ",
}
_MEASURES |= {
    Unit(dimension, size): spellings.format(*prefixes)
    for dimension, spellings in _PREFIXED.items()
    for size, prefixes in _PREFIXES.items()
}
_UNITS: dict[str, list[Unit]] = {}
for _unit, _spellings in (_CURRENCIES | _MEASURES).items():
    for _spelling in _spellings.split("|"):
        _UNITS.setdefault(_spelling, []).append(_unit)

_UNIT = re.compile(
    r"(?:[ -]?"
    r"| (?:u\.?s\.?|[a-z]+ian|british|japanese|(?:south )?korean) (?=dollar|pound|yen|rupee|won))"
    r"(?!has\b|(?<!illion )(?<!000 )(?<!korean )won\b)"  # Verbs, and not hectares or money.
    rf"({one_of(_UNITS)})(?:(?<![a-z])|s?(?![a-z]))"
)
_PLURAL = re.compile(r" (?!(?:was|has|does|its|plus|thus|as|perhaps)\b)[a-z]{2,}[^\Wsui]s\b")
CURRENCY_SYMBOLS = "$€£¥₹₩"
CURRENCY_SIGN = (
    rf"(?:[{CURRENCY_SYMBOLS}]|\b(?:(?:us|au?|ca?|hk|nz|s)\$"
    r"|usd|aud|cad|hkd|nzd|sgd|chf|eur|gbp|jpy|cny|rmb|inr|krw|rs\.?))"
)
_SIGN = re.compile(rf"{CURRENCY_SIGN}(?= ?\Z)")


def is_money(unit: Unit) -> bool:
    return unit in _CURRENCIES


def units_like(unit: Unit) -> list[Unit]:
    """All that measure the same thing."""
    return [it for it in _CURRENCIES | _MEASURES if it.dimension == unit.dimension]


def currency_before(text: str, start: int) -> tuple[list[Unit], int]:
    """The currencies that a sign before the number may stand for, and where the figure starts."""
    sign = _SIGN.search(text, max(start - 4, 0), start)
    return (_UNITS[sign[0]], sign.start()) if sign else ([], start)


def unit_after(text: str, end: int) -> tuple[list[Unit], int]:
    """The units that the next word may stand for, and where the figure ends."""
    if unit := _UNIT.match(text, end):
        return _UNITS[unit[1]], unit.end()
    return [COUNT] if _PLURAL.match(text, end) else [], end
