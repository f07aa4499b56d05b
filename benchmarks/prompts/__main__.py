"""Runs each prompt's cases on the model that the environment names."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from textwrap import indent

from agents.concurrency import together
from agents.errors import Setback, SetupError
from agents.llm.jobs.registry import JOBS
from agents.llm.models import Models
from benchmarks.prompts.cases import Case, cases_of
from benchmarks.prompts.expectations import failures
from benchmarks.quality.settings import default_settings


async def main(arguments: Sequence[str]) -> int:
    """Returns 1 if a case fails, and 2 if the run is set up wrongly."""
    known = {job.name: job for job in JOBS}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.prompts", description=__doc__)
    parser.add_argument("jobs", metavar="JOB", nargs="*", help=f"default: {', '.join(known)}")
    names = parser.parse_args(arguments).jobs or known
    try:
        if unknown := [name for name in names if name not in known]:
            raise SetupError(f"There is no job {unknown[0]}. Choose from {', '.join(known)}.")
        cases = {name: cases_of(known[name]) for name in names}
        models = Models(default_settings(), {known[name].role for name in names})
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    try:
        return 0 if all(await together(_run_job(models, it) for it in cases.values())) else 1
    finally:
        await models.close()


async def _run_job(models: Models, cases: Sequence[Case]) -> bool:
    results = await together(_run_case(models, case) for case in cases)
    job, passed = cases[0].job, results.count("")
    print(f"{job.name}: {passed} of {len(cases)} ({models.identity(job.role)})", flush=True)
    for case, result in zip(cases, results, strict=True):
        if result:
            print(f"  FAILED {case.name}\n{indent(result, '    ')}", flush=True)
    return passed == len(cases)


async def _run_case(models: Models, case: Case) -> str:
    """Why the case fails, or nothing."""
    try:
        answer = await models.run(case.job, case.given)
    except Setback as setback:
        return f"no answer: {setback.reason} ({setback.__cause__!r})"
    return "\n".join(failures(case, answer))


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("google_adk").setLevel(logging.ERROR)
    sys.exit(asyncio.run(main(sys.argv[1:])))
