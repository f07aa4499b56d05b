"""Times each feature, small and large, with a model that answers at once. Linux only."""

import argparse
import asyncio
import gc
import os
import time

from rich.console import Console
from rich.table import Column, Table

from benchmarks.chaos.rig import clean_up_on_sigterm
from benchmarks.wide import editing
from benchmarks.wide.bench import Times
from benchmarks.wide.features import article, crowd, draft, home, library, pdf, read, start, tasks
from benchmarks.wide.large_files import absent, beside, flood, stop, text
from benchmarks.wide.large_library import large_library

FEATURES = {
    it.__name__: it
    for it in (start, article, read, pdf, library, draft, tasks, home, crowd, large_library)
}
FEATURES |= {it.__name__: it for it in (*editing.FEATURES, beside, text, absent, flood, stop)}


def table(times: Times) -> Table:
    titles = (it for size in ("Small", "Large") for it in (size, "Wall", "CPU", "Tokens"))
    drawn = Table("Work", *(Column(title, justify="right") for title in titles), box=None)
    for work, sizes in times.rows.items():
        cells = ((it.size, f"{it.wall:.2f} s", f"{it.cpu:.2f} s", f"{it.tokens:,}") for it in sizes)
        drawn.add_row(work, *(cell for some in cells for cell in some))
    return drawn


def targets(times: Times) -> Table:
    titles = ("Measured", "Target", "")
    drawn = Table("", *(Column(title, justify="right") for title in titles), box=None)
    for what, figure, limit, unit in times.targets:
        verdict = "met" if figure < limit else "MISSED"
        drawn.add_row(what, f"{round(figure, 2):,} {unit}", f"under {limit:,} {unit}", verdict)
    return drawn


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wide", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FEATURES, default=FEATURES)
    wanted = parser.parse_args().only
    clean_up_on_sigterm()
    # The stand-ins live in this process, and its pauses would count against the bot.
    gc.freeze()
    times = Times()
    began, load = time.monotonic(), os.getloadavg()[0]
    try:
        for name in wanted:
            asyncio.run(FEATURES[name](times))
    finally:
        Console(width=160).print(table(times), *([targets(times)] if times.targets else []))
        print(
            f"\nOne run of each, on {os.cpu_count()} cores with a load of {load:.1f} beforehand. "
            f"The model answers at once, and Slack has no rate limits. "
            f"It took {time.monotonic() - began:.0f} s."
        )


if __name__ == "__main__":
    main()
