"""Names the parts of a file that were not read."""

from collections.abc import Iterable
from itertools import groupby

from agents.editorial.model.evidence import Omission


def omissions(**parts: str | int) -> tuple[Omission, ...]:
    """An omission for each cause that has parts to name, or a count of them above 0."""
    return tuple(Omission(cause=cause, which=str(it)) for cause, it in parts.items() if it)


def listed(numbers: Iterable[int]) -> str:
    """Ascending numbers with their runs joined, as in "2–5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
