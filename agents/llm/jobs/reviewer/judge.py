"""Judges each claim against its passages."""

from collections.abc import Container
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

    def counts(self, passages: Container[str], cited: bool) -> bool:
        """Support must point to one of the claim's passages, and a cited sentence is a claim."""
        if self.verdict == "supported":
            return self.passage in passages
        return not (self.verdict == "no_claim" and cited)


class Verdicts(Value):
    verdicts: tuple[Verdict, ...]


def _covers_claims(given: JudgeInput, found: Verdicts) -> object:
    return all(
        any(
            it.claim == claim.number and it.counts(claim.passages, claim.cited)
            for it in found.verdicts
        )
        for claim in given.claims
    )


JUDGE = Job("judge", Role.REVIEWER, JudgeInput, Verdicts, complete=_covers_claims)
