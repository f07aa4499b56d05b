"""Tables in which every cell stands in its own column, whatever is merged, skipped or hidden."""

from agents.sources.files.readers.ooxml.elements import (
    Xml,
    descendants,
    first,
    is_on,
    number_at,
    remove,
    select,
)
from agents.sources.files.readers.word.building import new
from agents.sources.files.readers.word.styles import properties_in

WIDEST = 256


def settle_tables(root: Xml) -> None:
    """Drops hidden and deleted rows, and leaves each cell only its span and its merge upwards."""
    for table in descendants(root, "w:tbl"):
        open_above: set[int] = set()
        for row in select(table, "w:tr"):
            settings = properties_in(first(row, "w:trPr"))
            cells = _cells(row)
            if is_on(settings.get("hidden")) or "del" in settings:
                # What was merged with this row's cells must not join those above them.
                open_above &= {column for column, _, _, continues in cells if continues}
                remove(row)
                continue
            for column, cell, span, continues in cells:
                merges = [new("gridSpan", val=span)] if span > 1 else []
                if continues and column in open_above:
                    merges.append(new("vMerge"))
                if merges:
                    cell.insert(0, new("tcPr", *merges))
            open_above = {column for column, *_ in cells}
            for other in select(row, "*[not(self::w:tc)]"):
                remove(other)
        for other in select(table, "*[not(self::w:tr)]"):
            remove(other)


def _cells(row: Xml) -> list[tuple[int, Xml, int, bool]]:
    """Each cell with its column, its span and whether it continues the one above."""
    for _ in range(min(number_at(row, "w:trPr/w:gridBefore/@w:val"), WIDEST)):
        row.insert(0, new("tc"))
    cells: list[tuple[int, Xml, int, bool]] = []
    column = 0
    for cell in select(row, "w:tc"):
        span, settings = 1, {}
        if (properties := first(cell, "w:tcPr")) is not None:
            span = min(max(number_at(properties, "w:gridSpan/@w:val", 1), 1), WIDEST)
            settings = properties_in(properties)
            remove(properties)
        if "cellDel" in settings:
            cell.clear()
        if cells and settings.get("hMerge", "restart") != "restart":
            start, left, width, continues = cells.pop()
            cells.append((start, left, width + span, continues))
            remove(cell)
        else:
            cells.append((column, cell, span, settings.get("vMerge", "restart") != "restart"))
        column += span
    return cells
