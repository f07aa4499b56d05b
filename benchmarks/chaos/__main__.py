"""Takes threads to sign-off on three replicas under faults. See docs/measurements.md."""

import argparse
import asyncio
import statistics
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from benchmarks.chaos.resuming import LIMIT_SECONDS
from benchmarks.chaos.rig import ServeWithoutDeduplication, clean_up_on_sigterm
from benchmarks.chaos.run import Report, run
from tests.wordpress import plugin as wordpress

EXAMPLES = 5


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--threads", type=int, default=200)
    parser.add_argument("--break-deduplication", action="store_true", help="show that it can fail")
    parser.add_argument("--publish", action="store_true", help="go on to a real WordPress")
    parser.add_argument("--log", type=Path, help="a file for the bot's log and the failed threads")
    options = parser.parse_args()
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    clean_up_on_sigterm()
    # With a note applied twice, some threads never reach the version that their people wait for.
    broken = {"serve": ServeWithoutDeduplication, "patience": 15}
    began = time.monotonic()
    with wordpress.running() if options.publish else nullcontext() as blog:
        faulty = broken if options.break_deduplication else {}
        report = asyncio.run(run(options.seed, options.threads, blog=blog, **faulty))
    print(f"Seed {options.seed}, {time.monotonic() - began:.0f} s")
    show(report)
    if options.log:
        options.log.write_text(report.account)
    return 0 if report.passed else 1


def show(report: Report) -> None:
    print(f"{report.signed_off} of {report.threads} threads signed off")
    print(f"{report.requests} requests acknowledged")
    print(f"\n{report.revise_clicks.total()} Revise clicks")
    for outcome, clicks in report.revise_clicks.most_common():
        print(f"{clicks:6}  {outcome}")
    print("\nFaults injected")
    for name, times in report.injected.items():
        print(f"{times:6}  {name}")
    print("\nSeconds until every waiting thread had its next post: median, worst")
    print("  by the clock  while posting was possible")
    for name, faults in report.resumed.items():
        if faults:
            clock = [max(wait.seconds for wait in waits) for waits in faults]
            able = [max(wait.while_able for wait in waits) for waits in faults]
            figures = (f"{statistics.median(it):8.1f}, {max(it):4.1f}" for it in (clock, able))
            print(*figures, f" {name}", sep="")
    for wait in report.too_slow[:EXAMPLES]:
        print(f"  Over {LIMIT_SECONDS} s after a kill: {wait.while_able:.1f} s for {wait.request}")
    print("\nCounts")
    for title, problems in report.problems.items():
        print(f"{len(problems):6}  {title}")
        for problem in problems[:EXAMPLES]:
            print(f"          {problem}")


if __name__ == "__main__":
    sys.exit(main())
