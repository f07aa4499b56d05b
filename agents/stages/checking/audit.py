"""Compares a text with its sources: code checks every sentence, then a model judges each.

`copydesk check` runs this too, so it must not import ADK.
"""

import asyncio
from collections import Counter
from collections.abc import Mapping

from agents.editorial.checks.policy import check_policy
from agents.editorial.document.claims import read_sentences
from agents.editorial.model.audit import Audit, OwnStatement
from agents.editorial.model.finding import Sentence
from agents.editorial.model.formats import Format
from agents.editorial.model.style import StyledFormat
from agents.llm.job import Ask
from agents.stages.checking.answers import Answer
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.inspection import Inspection
from agents.stages.checking.judging import Afford, hear
from agents.stages.checking.second_look import second_look


async def sentences_of(text: str) -> list[Sentence]:
    return await asyncio.to_thread(read_sentences, text)


async def audit(
    text: str,
    evidence: Evidence,
    *,
    language: str,
    format: Format | None = None,
    ask: Ask | None = None,
    afford: Afford | None = None,
) -> Audit:
    """How the text stands. Without `ask`, by code alone."""
    if format is None or format.research:
        found = await asyncio.to_thread(Inspection, text, evidence, language, judged=bool(ask))
        answers = await _answers(found, evidence, ask, afford) if ask else None
        result = await asyncio.to_thread(_counted, found, answers)
    else:
        result = Audit(unsourced=sum(not it.heading for it in await sentences_of(text)))
    if format is None:
        return result
    if isinstance(format, StyledFormat):
        result = result.model_copy(update={"house_style": format.held_to})
    return await with_policy(result, text, format, language)


async def with_policy(result: Audit, text: str, format: Format, language: str) -> Audit:
    """The audit with the text's breaches of the format's rules, all in the order of their lines."""
    policy = await asyncio.to_thread(check_policy, text, format, language)
    findings = sorted((*result.findings, *policy.findings), key=lambda finding: finding.line)
    return result.model_copy(
        update={"findings": tuple(findings), "rules": policy.rules, "rules_met": policy.met}
    )


async def _answers(
    found: Inspection, evidence: Evidence, ask: Ask, afford: Afford | None
) -> dict[int, Answer]:
    cases = await asyncio.to_thread(found.cases)
    heard = await hear(cases, ask, afford)
    answers = {position: answer for some in heard for position, answer in some.items()}
    doubted = {n: answer for n, answer in answers.items() if found.is_open(n, answer)}
    if doubted:
        answers |= await second_look(cases, doubted, evidence, ask, afford)
    known = {n: evidence.judged[key] for n, key in found.keys.items() if key in evidence.judged}
    evidence.judged.update(
        (found.keys[n], it) for n, it in answers.items() if it.is_final and it.word != "unchecked"
    )
    return known | answers


def _counted(found: Inspection, answers: Mapping[int, Answer] | None) -> Audit:
    pairs = list(zip(found.sentences, found.outcomes(answers or {}), strict=True))
    every = dict.fromkeys([*(it for _, each in pairs for it in each.findings), *found.findings])
    ordered = sorted(every, key=lambda finding: finding.line)
    findings = tuple(it for it in ordered if it.rule != "unchecked")
    own = tuple(
        OwnStatement(text=sentence.text, by=it.by, on_trust=it.on_trust)
        for sentence, it in pairs
        if it.kind == "own"
    )
    to_vouch = tuple(it.to_vouch for _, it in pairs if it.to_vouch)
    if answers is None:
        cited = sum(bool(sentence.cites) and it.kind != "own" for sentence, it in pairs)
        return Audit(findings=findings, own=own, to_vouch=to_vouch, claims=cited)
    kinds = Counter(it.kind for _, it in pairs)
    return Audit(
        findings=findings,
        unchecked=tuple(it for it in ordered if it.rule == "unchecked"),
        claims=kinds["supported"] + kinds["doubted"] + kinds["no_verdict"],
        supported=kinds["supported"],
        own=own,
        to_vouch=to_vouch,
        worked_out=kinds["worked_out"],
        explanation=kinds["explanation"],
        unreadable=kinds["unreadable"],
        unsourced=kinds["unsourced"],
    )
