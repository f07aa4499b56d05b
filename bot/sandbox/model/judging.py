"""The stand-in's fact-checker."""

from agents.llm.jobs.reviewer.judge import JudgeInput, NumberedClaim, Verdict, Verdicts
from bot.sandbox.model.language import phrases, words


def judge(given: JudgeInput) -> Verdicts:
    """By how many of a claim's words its best passage has."""
    texts = {passage.id: words(passage.text) for passage in given.passages}

    def verdict(claim: NumberedClaim) -> Verdict:
        said = words(claim.text)
        best = max(claim.passages, key=lambda id_: len(said & texts[id_]), default="")
        share = len(said & texts.get(best, set())) / len(said) if said else 1
        if best and share >= 0.8:
            return Verdict(claim=claim.number, passage=best, verdict="supported", gap="")
        if not claim.cited:
            return Verdict(claim=claim.number, passage="", verdict="no_claim", gap="")
        gap = phrases(claim.text)["gap"]
        return Verdict(
            claim=claim.number, passage=best, verdict="partly" if share >= 0.5 else "not", gap=gap
        )

    return Verdicts(verdicts=tuple(map(verdict, given.claims)))
