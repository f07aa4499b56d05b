"""Has briefs written by Copydesk and by one pasted-in prompt, and the pairs judged blind.

Copydesk gets the request and attachments, its research is approved as it stands, and v1 is
exported. The judge sees neither citations nor links. Tokens are characters divided by four. The
targets are 95% of the points, a preference on 60% of briefs, no clear loss (behind in both orders,
at least once clearly), and at most five times the pasted-in call's tokens plus 30,000.

COPYDESK_MODEL writes both articles, and must be able to read all of a brief's files in one call.
COPYDESK_REVIEWER_MODEL, if set, reviews Copydesk's draft, lists the points and judges. The run
exits 1 if a step fails or a target is missed, and 2 if it is set up wrongly.

Each step stores JSON in OUT/NAME/ and is skipped if that exists, so steps can run at different
times, in parallel and on different models. A failed step leaves its reason in STEP.failed and is
tried again. To measure a change against the same pasted articles, copy OUT and delete each
copydesk.json: a changed article is judged again. Copydesk's is A in order 1, and B in order 2.

A file of briefs is a list like this. Paths are optional, relative to DATA, and lead to UTF-8 text.

  - name: pilots
    request: how small harbours schedule pilots, 800 words for new staff
    attach: [notes.md]   # attached to the request
    library: handbook    # a folder, as the team's library
    web: pages           # a folder, served as search results. Without it, search is off
"""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from agents.errors import SetupError
from benchmarks.quality.briefs import DEFAULT_BRIEFS, load_briefs
from benchmarks.quality.report import report
from benchmarks.quality.results import ORDERS, Results
from benchmarks.quality.steps import run_steps

STEPS = ("copydesk", "pasted", "points", "judge", "report")


async def main(arguments: Sequence[str]) -> int:
    """Returns 1 if a step failed or a target is missed, and 2 if the run is set up wrongly."""
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.quality",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("data", metavar="DATA", type=Path, help="the folder of sources")
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder for the results")
    parser.add_argument("--briefs", metavar="FILE", type=Path, default=DEFAULT_BRIEFS)
    parser.add_argument("--only", metavar="NAME", nargs="+", action="extend", help="these briefs")
    parser.add_argument("--step", nargs="+", action="extend", choices=STEPS, help="default: all")
    parser.add_argument("--order", type=int, choices=ORDERS, help="judge in this order alone")
    try:
        return 0 if await _run(parser.parse_args(arguments)) else 1
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2


async def _run(options: argparse.Namespace) -> bool:
    known = {brief.name: brief for brief in load_briefs(options.briefs)}
    if unknown := [name for name in options.only or () if name not in known]:
        raise SetupError(f"There is no brief called {unknown[0]}. Choose from {', '.join(known)}.")
    results = {name: Results(options.out / name) for name in options.only or known}
    steps, orders = options.step or STEPS, [options.order] if options.order else ORDERS
    for name in results:
        known[name].check_paths(options.data)
    done = [await run_steps(known[it], options.data, results[it], steps, orders) for it in results]
    if "report" not in steps:
        return all(done)
    text, holds = report(results)
    Results(options.out).write("report.md", text)
    print(text, end="")
    return holds


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("google_adk").setLevel(logging.ERROR)
    sys.exit(asyncio.run(main(sys.argv[1:])))
