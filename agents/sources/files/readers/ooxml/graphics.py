"""What can be read of a picture, a chart or a SmartArt diagram."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agents.sources.files.readers.ooxml.charts import chart_labels, chart_rows
from agents.sources.files.readers.ooxml.elements import Xml, first, number_at, select
from agents.sources.files.readers.ooxml.runs import body_text

INCH = 914_400
LARGE_PICTURE = 4 * INCH * INCH
"""A smaller picture is taken for a logo or an icon."""


class Graphic(NamedTuple):
    lines: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    unread: bool = False


def read_graphic(frame: Xml, part: Callable[[str], Xml]) -> Graphic | None:
    """The frame's chart or diagram, if it has one. `part` gives the root of a part by its id."""
    if id_ := first(frame, ".//c:chart/@r:id"):
        chart = part(id_)
        rows = chart_rows(chart)
        return Graphic(chart_labels(chart), rows, unread=not rows)
    if id_ := first(frame, ".//dgm:relIds/@r:dm"):
        lines = _diagram_lines(part(id_))
        return Graphic(lines, unread=not lines)
    return None


def _diagram_lines(diagram: Xml) -> list[str]:
    """The text of each box, followed by that of the boxes under it."""
    points = select(diagram, "dgm:ptLst/dgm:pt[not(@type='pres')]")
    unvisited = {point.get("modelId"): body_text(point) for point in points}
    links = select(diagram, "dgm:cxnLst/dgm:cxn[not(@type) or @type='parOf']")
    under: dict[str, list[str]] = defaultdict(list)
    for link in sorted(links, key=lambda it: number_at(it, "@srcOrd")):
        under[link.get("srcId")] += map(link.get, ("parTransId", "destId", "sibTransId"))
    waiting = [*reversed(unvisited), *select(diagram, "dgm:ptLst/dgm:pt[@type='doc']/@modelId")]
    lines = []
    while waiting:
        if (id_ := waiting.pop()) in unvisited:
            lines.append(unvisited.pop(id_))
            waiting += reversed(under[id_])
    return list(filter(None, lines))
