"""A table as lines of text, in which each cell keeps its row and its column."""

from collections.abc import Sequence


def table_text(rows: Sequence[Sequence[str]]) -> str:
    """A line for each row, as in `| Aber |  | 48 |`. The first row is the header."""
    return "\n".join(f"| {' | '.join(row)} |" for row in rows if any(row))
