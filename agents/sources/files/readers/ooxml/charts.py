"""A chart as the values that were saved with it."""

from contextlib import suppress

from agents.sources.files.readers.ooxml.elements import Xml, first, number_at, select
from agents.sources.files.readers.ooxml.number_formats import number_format
from agents.sources.files.readers.ooxml.runs import body_text

_SERIES = "c:chart/c:plotArea/*/c:ser"


def chart_labels(chart: Xml) -> list[str]:
    """The titles of the chart and of its axes."""
    titles = select(chart, "c:chart/c:title | c:chart/c:plotArea/*/c:title")
    return [text for it in titles if (text := body_text(it) or first(it, ".//c:v/text()", ""))]


def chart_rows(chart: Xml) -> list[list[str]]:
    """A header with the names of the series, and a row for each category."""
    from_1904 = bool(select(chart, "c:date1904[not(@val='0' or @val='false')]"))
    names: list[str] = []
    # Series can have categories of their own, and a category can come twice.
    rows: dict[tuple[int, str], dict[int, str]] = {}
    for column, series in enumerate(select(chart, _SERIES)):
        names.append(" ".join(select(series, "c:tx//c:v/text()")))
        categories = _categories(first(series, "c:cat | c:xVal"), from_1904)
        for place, value in _values(series, from_1904).items():
            rows.setdefault((place, categories.get(place, "")), {})[column] = value
    if not rows:
        return []
    return [
        ["", *names],
        *(
            [category, *(rows[place, category].get(column, "") for column in range(len(names)))]
            for place, category in sorted(rows, key=lambda key: key[0])
        ),
    ]


def _categories(source: Xml, from_1904: bool) -> dict[int, str]:
    inner, *groups = [_points(it, from_1904) for it in select(source, ".//c:lvl") or [source]]
    for group in groups:  # A group is named only at its first category.
        name = ""
        for place in sorted(inner):
            name = group.get(place, name)
            inner[place] = f"{name}: {inner[place]}" if name else inner[place]
    return inner


def _values(series: Xml, from_1904: bool) -> dict[int, str]:
    source = first(series, "c:val | c:yVal")
    labels = first(series, "c:dLbls", first(series, "../c:dLbls"))
    code = first(labels, "c:numFmt[@sourceLinked='0']/@formatCode", "")
    is_pie = select(series, "parent::c:pieChart | parent::c:pie3DChart | parent::c:doughnutChart")
    if is_pie and select(labels, "c:showPercent[not(@val='0' or @val='false')]"):
        values, beside = _points(source, from_1904), _shares(source, code if "%" in code else "0%")
    else:
        values = _points(source, from_1904, code)
        beside = _points(first(series, "c:bubbleSize"), from_1904)
    return {
        place: value if beside.get(place, value) == value else f"{value} ({beside[place]})"
        for place, value in values.items()
    }


def _shares(source: Xml, code: str) -> dict[int, str]:
    """The percentages that a pie shows, which are not saved."""
    with suppress(ValueError, ZeroDivisionError):
        sizes = {
            number_at(point, "@idx"): abs(float(first(point, "c:v/text()")))
            for point in select(source, ".//c:pt[c:v/text()]")
        }
        total, show = sum(sizes.values()), number_format(code)
        return {place: show(size / total) for place, size in sizes.items()}
    return {}


def _points(source: Xml, from_1904: bool, code: str = "") -> dict[int, str]:
    saved = first(source, ".//c:formatCode/text()", "")
    are_numbers = select(source, "c:numRef | c:numLit")
    points = {}
    for point in select(source, ".//c:pt[c:v/text()]"):
        value = first(point, "c:v/text()")
        if are_numbers:
            with suppress(ValueError, ArithmeticError):  # Such as #N/A.
                value = number_format(code or point.get("formatCode") or saved, from_1904)(
                    float(value)
                )
        points[number_at(point, "@idx")] = value
    return points
