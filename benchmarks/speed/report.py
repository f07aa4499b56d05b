"""The figures of a run, and whether each target holds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    reference: float
    ours: float
    faster: float | None = None
    """A target: the reference is at least this many times ours."""
    within: float | None = None
    """A target: ours is at most this many times the reference."""
    against: str = "baseline"

    @property
    def limit(self) -> float | None:
        if self.within:
            return self.reference * self.within
        return self.reference / self.faster if self.faster else None

    @property
    def holds(self) -> bool | None:
        return None if self.limit is None else self.ours <= self.limit

    @property
    def ratio(self) -> str:
        if self.within:
            return f"{self.ours / self.reference:.2f}x of it"
        return f"{self.reference / self.ours:.2f}x faster"

    @property
    def target(self) -> str:
        if self.within:
            return f"within {self.within:g}x"
        return {None: "", 1: "no slower"}.get(self.faster, f"{self.faster}x faster")

    @property
    def verdict(self) -> str:
        return {True: "holds", False: "MISSED", None: ""}[self.holds]


@dataclass(frozen=True)
class Cost:
    """One run of work that has nothing to be compared with."""

    work: str
    seconds: float
    tokens_read: int
    tokens_written: int

    @property
    def cells(self) -> tuple[str, ...]:
        tokens = f"{self.tokens_read:,}", f"{self.tokens_written:,}"
        return self.work, figure(self.seconds, "s"), *tokens


@dataclass
class Report:
    rows: list[Row] = field(default_factory=list)
    asides: list[tuple[str, str, str]] = field(default_factory=list)
    """What was measured without a target: its name, the baseline's figure and ours."""
    costs: list[Cost] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    too_short: list[str] = field(default_factory=list)

    def aside(self, name: str, unit: str, baseline: float | None, ours: float) -> None:
        theirs = "" if baseline is None else figure(baseline, unit)
        self.asides.append((name, theirs, figure(ours, unit)))

    def compare_lengths(self, baseline: dict[str, int], ours: dict[str, int]) -> None:
        for text, length in baseline.items():
            self.aside(f"Length of the {text}, as read", "chars", length, ours[text])
        self.too_short += [text for text in ("report", "article") if ours[text] < baseline[text]]

    def __str__(self) -> str:
        targets = [("Work", "Against", "", "Copydesk", "Ratio", "Target", "")]
        for row in self.rows:
            figures = figure(row.reference, row.unit), figure(row.ours, row.unit)
            targets.append((row.work, row.against, *figures, row.ratio, row.target, row.verdict))
        parts = [_table(targets, right=(2, 3, 4))]
        if self.asides:
            parts.append(_table([("Also", "Baseline", "Copydesk"), *self.asides], right=(1, 2)))
        if self.costs:
            titles = "Run once", "Time", "Tokens read", "Tokens written"
            parts.append(_table([titles, *(cost.cells for cost in self.costs)], right=(1, 2, 3)))
        parts += [f"Skipped: {what}" for what in self.skipped]
        parts += [f"FAILED: our {text} is shorter than the baseline's." for text in self.too_short]
        return "\n\n".join(parts)


def percentile(values: Iterable[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def figure(value: float, unit: str) -> str:
    decimals = 0 if value >= 100 else 1 if value >= 10 else 2
    return f"{value:,.{decimals}f} {unit}"


def _table(lines: list[tuple[str, ...]], right: tuple[int, ...]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell.rjust(widths[n]) if n in right else cell.ljust(widths[n])
            for n, cell in enumerate(line)
        ).rstrip()
        for line in lines
    )
