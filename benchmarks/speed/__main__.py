"""Times Copydesk beside a stock ADK bot, and says which targets hold. See docs/performance.md.

Each side is a process on Socket Mode, with its own stand-ins and Redis (persistence off). Slack's
limits on posts and edits are on. The baseline's router transfers to topics then report, or to
writer then reviewer. Its planner writes 1,700 characters and Copydesk's 940, and its reviewer 2,400
against about 1,900. Tokens leave out schemas. The 1,000 earlier turns are 950 requests for help and
50 questions.

A slow model has not finished writing ahead in 12 s, and a fast one no longer hides the search. An
uneven one draws each call's time from a log-normal distribution with mean 1 and sigma 0.5.
"""

import argparse
import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from benchmarks.speed import article, burst, editing, fanout, long_thread, sessions, sides
from benchmarks.speed.chart import chart
from benchmarks.speed.report import Report
from benchmarks.speed.threads import BaselineThread, CopydeskThread
from bot.sandbox.model import SIMULATED, Pace

CHART = Path(__file__).parents[2] / "docs/performance.svg"
ROWS = (*article.WAITS, "fanout", "acknowledge", "sessions", "long-thread", "editing")
PACES = {
    "simulated": SIMULATED,
    "slow": SIMULATED.times(3),
    "fast": SIMULATED.times(1 / 3),
    "uneven": replace(SIMULATED, spread=0.5),
}


async def run(report: Report, wanted: Collection[str], runs: int, pace: Pace) -> None:
    if {*wanted} - {"acknowledge", "sessions", "editing"}:
        async with sides.baseline(pace) as theirs, sides.copydesk(pace) as ours:
            await asyncio.gather(BaselineThread(theirs).warm_up(), CopydeskThread(ours).warm_up())
            if article.WAITS.keys() & wanted:
                await article.measure(report, theirs, ours, wanted, runs)
            if "fanout" in wanted:
                await fanout.measure(report, ours, runs)
            if "long-thread" in wanted:
                await long_thread.measure(report, theirs, ours, runs)
    if "editing" in wanted:
        await editing.measure(report, pace)
    if "acknowledge" in wanted:
        await burst.measure(report, pace, runs)
    if "sessions" in wanted:
        await sessions.measure(report, runs)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=ROWS, default=ROWS, metavar="ROW", help=", ".join(ROWS)
    )
    parser.add_argument("--runs", type=int, default=3, help="how many runs make a median")
    parser.add_argument("--pace", choices=PACES, default="simulated", help="the model's speed")
    parser.add_argument(
        "--chart", type=Path, help="where to draw; a whole run at the usual pace draws in docs/"
    )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    # Ends as Ctrl-C does, so that no bot outlives the run.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # The stand-ins live in this process, and its pauses would count against the bots.
    gc.freeze()
    caption = (
        f"Model and search times are simulated (pace: {options.pace}). "
        f"Medians of {options.runs}, on {os.cpu_count()} cores."
    )
    print(caption, end="\n\n", flush=True)
    report, began = Report(), time.monotonic()
    try:
        asyncio.run(run(report, options.only, options.runs, PACES[options.pace]))
    finally:
        print(f"{report}\n\nThe run took {time.monotonic() - began:.0f} s.")
    whole = {*options.only} == {*ROWS} and options.pace == "simulated" and not report.too_short
    if path := options.chart or (whole and CHART):
        path.write_text(chart(report.rows, caption))
        print(f"The chart is in {path}.")
    return 1 if report.too_short else 0


if __name__ == "__main__":
    sys.exit(main())
