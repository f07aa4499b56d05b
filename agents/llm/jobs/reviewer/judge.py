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
    return all(any(_settles(it, claim) for it in found.verdicts) for claim in given.claims)


def _settles(verdict: Verdict, claim: NumberedClaim) -> bool:
    unfounded = verdict.verdict == "supported" and verdict.passage not in claim.passages
    evasive = verdict.verdict == "no_claim" and claim.cited
    return verdict.claim == claim.number and not unfounded and not evasive


JUDGE = Job("judge", Role.REVIEWER, JudgeInput, Verdicts, complete=_covers_claims)
