"""Reads the cases of a job.

They are in `cases/JOB.yml`, and those of `route` are the router's eval set. Every job needs three,
one of them in Japanese with a name that starts `ja_`. `tests/test_prompt_evals.py` checks their
form on the stand-in model, which need not pass them.

A case has `given`, the job's input in the short form of `inputs.py`, and `expect`, which
`expectations.py` explains. An expectation must accept any good answer: match names, figures and
ids, and not phrasing.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from google.genai import types

from agents import evals
from agents.evals.agent import message_in
from agents.llm.job import Job
from agents.llm.jobs.router.route import ROUTE
from benchmarks.prompts.inputs import build
from benchmarks.prompts.sources import with_ids


class Case(NamedTuple):
    job: Job[Any, Any]
    name: str
    given: Any
    expect: dict[str, dict[str, Any]]
    """For each path into the answer, the expectations of what is there."""


def cases_of(job: Job[Any, Any]) -> list[Case]:
    if job is ROUTE:
        file = Path(evals.__file__).with_name("router.evalset.json")
        return [*map(_route_case, json.loads(file.read_bytes())["eval_cases"])]
    file = Path(__file__).with_name("cases") / f"{job.name}.yml"
    return [case_of(job, *each) for each in yaml.safe_load(file.read_bytes()).items()]


def case_of(job: Job[Any, Any], name: str, written: dict[str, Any]) -> Case:
    try:
        given = json.loads(with_ids(json.dumps(written["given"])))
        return Case(job, name, build(job.takes, given), written["expect"])
    except (KeyError, ValueError) as error:
        error.add_note(f"In the case {name} of {job.name}.yml")
        raise


def _route_case(written: dict[str, Any]) -> Case:
    [turn] = written["conversation"]
    given = message_in(written["session_input"]["state"], types.Content(**turn["user_content"]))
    intent = turn["final_response"]["parts"][0]["text"]
    return Case(ROUTE, written["eval_id"], given, {"intent": {"is": intent}})
