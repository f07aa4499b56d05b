"""Compares a text with its sources: code checks every sentence, then a model judges each claim.

`copydesk check` runs this too, so it must not import ADK.
"""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from agents.concurrency import together
from agents.editorial.checks import check_sentences
from agents.editorial.checks.policy import check_policy
from agents.editorial.document.article import section_numbers
from agents.editorial.document.claims import read_sentences
from agents.editorial.model.audit import Audit, OwnStatement
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding, Sentence
from agents.editorial.model.formats import Format
from agents.editorial.model.notes import Note
from agents.errors import StepError
from agents.llm.job import Ask
from agents.llm.jobs.parts import Excerpt
from agents.llm.jobs.reviewer.judge import JUDGE, JudgeInput, NumberedClaim, Verdict
from agents.messages import say
from agents.sources.ranking.passages import passages
from agents.sources.ranking.scoring import best_passages

log = logging.getLogger(__name__)

CLAIMS_AT_ONCE = 15
EVIDENCE_CHARACTERS = 2000


@dataclass(frozen=True)
class Evidence:
    """What stands behind each citation, be it a passage's id or a link."""

    pages: Mapping[str, Page]
    unread: Mapping[str, str] = field(default_factory=dict)
    """The cause, for each source that could not be read."""
    passages: Mapping[str, Passage] = field(default_factory=dict)
    said: Sequence[Note] = ()
    """What people in the thread have written themselves: the request, notes and edits."""
    vouched: Sequence[OwnStatement] = ()
    """Sentences that are already known to be someone's own."""
    room: int = field(kw_only=True)
    """How much source text one call may be given, by `runs.size`."""

    def bearing_on(self, claim: Sentence) -> list[Passage]:
        if not claim.cites:
            everything = list(dict.fromkeys(self.pages.values()))
            return best_passages(everything, claim.text, characters=EVIDENCE_CHARACTERS // 2)
        found: list[Passage] = []
        for cite in claim.cites:
            if cite in self.passages:
                found.append(self.passages[cite])
            elif page := self.pages.get(cite):
                best = best_passages([page], claim.text, characters=EVIDENCE_CHARACTERS)
                # A page in another language shares no words with the claim.
                found += best or passages(page)[:5]
        return found


async def sentences_of(text: str) -> list[Sentence]:
    return await asyncio.to_thread(read_sentences, text)


async def audit(
    text: str,
    evidence: Evidence,
    *,
    language: str,
    format: Format | None = None,
    ask: Ask | None = None,
) -> Audit:
    result, claims = await asyncio.to_thread(_check, text, evidence, language, format)
    if ask is None:
        return result
    failed = {(finding.line, finding.text) for finding in result.findings if finding.rule in _FALSE}
    sound = [claim for claim in claims if (claim.line, claim.text) not in failed]
    batches = await asyncio.to_thread(lambda: list(_batches(text, sound)))
    judged = await together(_judge(batch, evidence, ask) for batch in batches)
    rulings = [ruling for batch in judged for ruling in batch if ruling.word != "no_claim"]
    doubted = [ruling.finding(language) for ruling in rulings if ruling.word != "supported"]
    findings = (*result.findings, *(each for each in doubted if each.rule != "unchecked"))
    return result.model_copy(
        update={
            "findings": tuple(sorted(findings, key=lambda finding: finding.line)),
            "unchecked": tuple(each for each in doubted if each.rule == "unchecked"),
            "claims": len(claims) - len(sound) + len(rulings),
            "supported": len(rulings) - len(doubted),
        }
    )


_FALSE = {"figure", "quote", "citation"}
"""A claim that fails one of these checks is unsupported, whatever a model would say."""


def _check(
    text: str, evidence: Evidence, language: str, format: Format | None
) -> tuple[Audit, list[Sentence]]:
    sentences = read_sentences(text) if format is None or format.research else []
    unread = {cite: say(language, f"unreadable.{why}") for cite, why in evidence.unread.items()}
    findings = tuple(check_sentences(sentences, evidence.pages, language, unread=unread))
    # Our own writer has no knowledge but the research, so what it leaves uncited is judged too.
    claims = [each for each in sentences if each.cites or (evidence.passages and not each.heading)]
    if format is None:
        return Audit(findings=findings, claims=len(claims)), claims
    policy = check_policy(text, format, language)
    findings += policy.findings
    result = Audit(findings=findings, claims=len(claims), rules=policy.rules, rules_met=policy.met)
    return result, claims


def _batches(text: str, claims: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """The claims in batches by section, so that an unchanged section is not paid for again."""
    numbers = section_numbers(text)
    for _, section in groupby(claims, key=lambda claim: numbers[min(claim.line, len(numbers)) - 1]):
        whole = list(section)
        for start in range(0, len(whole), CLAIMS_AT_ONCE):
            yield whole[start : start + CLAIMS_AT_ONCE]


@dataclass(frozen=True)
class _Ruling:
    claim: Sentence
    word: str
    passage: Passage | None
    gap: str = ""

    def finding(self, language: str) -> Finding:
        return Finding(
            rule="unchecked" if self.word == "unchecked" else "claim",
            line=self.claim.line,
            text=self.claim.text,
            message=say(language, f"verdict.{self.word}", gap=self.gap).strip(),
            passage=self.passage,
        )


async def _judge(claims: list[Sentence], evidence: Evidence, ask: Ask) -> list[_Ruling]:
    offered = await asyncio.to_thread(
        lambda: [{each.id: each for each in evidence.bearing_on(claim)} for claim in claims]
    )
    every = {id_: passage for own in offered for id_, passage in own.items()}
    case = JudgeInput(
        passages=tuple(map(Excerpt.of, every.values())),
        claims=tuple(
            NumberedClaim(
                number=number, text=claim.text, passages=tuple(own), cited=claim.cites_itself
            )
            for number, (claim, own) in enumerate(zip(claims, offered, strict=True))
            if own or not claim.cites
        ),
    )
    verdicts: dict[int, Verdict] = {}
    try:
        if case.claims:
            # Of two verdicts on one claim, the less favourable stands.
            given = (await ask(JUDGE, case)).verdicts
            ordered = sorted(given, key=lambda each: each.verdict in ("partly", "not"))
            verdicts = {verdict.claim: verdict for verdict in ordered}
    except StepError as failure:
        failure.log(log)
    for number, claim in enumerate(claims):
        # With one of its sources missing, code could not check its figures and quotations.
        if any(cite not in evidence.pages for cite in claim.cites) and number in verdicts:
            verdicts[number] = verdicts[number].model_copy(update={"passage": ""})
    return [_rule(claim, offered[n], verdicts.get(n)) for n, claim in enumerate(claims)]


def _rule(claim: Sentence, offered: dict[str, Passage], verdict: Verdict | None) -> _Ruling:
    first = next(iter(offered.values()), None)
    if not verdict or not verdict.counts(offered, claim.cites_itself):
        return _Ruling(claim, "unchecked", first)
    return _Ruling(claim, verdict.verdict, offered.get(verdict.passage, first), verdict.gap)
