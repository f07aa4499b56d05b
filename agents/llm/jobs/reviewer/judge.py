"""Judges each claim against its passages."""

from typing import Literal

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Excerpt


class NumberedClaim(Value):
    number: int
    text: str
    passages: tuple[str, ...]
    cited: bool


class JudgeInput(Value):
    passages: tuple[Excerpt, ...]
    claims: tuple[NumberedClaim, ...]


class Verdict(Value):
    claim: int
    passage: str
    verdict: Literal["supported", "partly", "not", "no_claim"]
    gap: str


class Verdicts(Value):
    verdicts: tuple[Verdict, ...]


def _covers_claims(given: JudgeInput, found: Verdicts) -> object:
    return {verdict.claim for verdict in found.verdicts} >= {each.number for each in given.claims}


JUDGE = Job("judge", Role.REVIEWER, JudgeInput, Verdicts, complete=_covers_claims)
