"""What kind of sentence each turns out to be, once code has checked the judge's word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agents.editorial.checks.figure import missing_figures
from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.statement import is_stated
from agents.editorial.checks.working import check_workings
from agents.editorial.model.audit import ToVouch
from agents.editorial.model.finding import Finding, Sentence
from agents.messages import say
from agents.stages.checking.answers import DOUBTS, Answer
from agents.stages.checking.evidence import Evidence

Kind = Literal[
    "supported",
    "doubted",
    "own",
    "to_vouch",
    "worked_out",
    "explanation",
    "example",
    "label",
    "no_verdict",
    "unreadable",
    "unsourced",
]


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    findings: Sequence[Finding] = ()
    """What is left to say on its figures, its quotations and its claim."""
    by: str = ""
    """Whose own it is."""
    to_vouch: ToVouch | None = None
    on_trust: bool = False


def outcome(
    draft: CheckInput, position: int, faults: Sequence[Finding], answer: Answer, evidence: Evidence
) -> Outcome:
    """The outcome for a sentence in which code found `faults` with figures or quotations."""
    sentence, language = draft.sentences[position], draft.language
    if answer.word == "own":
        return _own(sentence, faults, answer, evidence, language)
    if answer.word == "example":
        # It is not cut as false, and does not pass as explanation either.
        message = say(language, "verdict.example")
        told = Finding(rule="unchecked", line=sentence.line, text=sentence.text, message=message)
        return Outcome("example", [told])
    worked_out = False
    if answer.workings and (worked := check_workings(draft, position, answer.workings)):
        faults = [*(it for it in faults if it.rule != "figure"), *worked.findings]
        worked_out = True
    if (
        answer.word in ("no_claim", "supported")
        and not sentence.cites_itself
        and all(it.may_illustrate for it in missing_figures(draft, position))
    ):
        faults = [it for it in faults if it.rule != "figure"]
    if faults:
        return Outcome("doubted" if evidence.pages else "unsourced", faults)
    if answer.word == "no_claim":
        return Outcome("label" if sentence.heading or sentence.code else "explanation")
    if evidence.lacks_a_source_of(sentence):
        return Outcome("unreadable")
    if not evidence.pages:
        return Outcome("unreadable" if evidence.unread else "unsourced")
    if answer.word == "supported":
        return Outcome("worked_out" if worked_out else "supported")
    return Outcome(
        "doubted" if answer.word in DOUBTS else "no_verdict", [_finding(sentence, answer, language)]
    )


def left_to_author(
    found: Outcome, figures: ToVouch, sentence: Sentence, answer: Answer, language: str
) -> Outcome:
    """The outcome, with uncited figures listed and not faulted."""
    others = [it for it in found.findings if it.rule != "figure"]
    if found.kind != "own" and len(others) == len(found.findings):
        return found
    if answer.word == "contradicted":
        return Outcome("doubted", [*others, _finding(sentence, answer, language)])
    return Outcome(found.kind if others else "to_vouch", others, to_vouch=figures)


def _own(
    sentence: Sentence, faults: Sequence[Finding], answer: Answer, evidence: Evidence, language: str
) -> Outcome:
    if not (note := answer.statement):
        return Outcome("own", by=evidence.author)
    if is_stated(sentence, note.text):
        return Outcome("own", by=note.author)
    message = say(language, "verdict.misstated", author=note.author)
    finding = Finding(rule="claim", line=sentence.line, text=sentence.text, message=message)
    return Outcome("doubted", faults or [finding])


def _finding(sentence: Sentence, answer: Answer, language: str) -> Finding:
    key = answer.word
    if key in ("partly", "not") and sentence.heading:
        key = "heading"
    elif key == "not" and not sentence.cites:
        key = "uncited"
    return Finding(
        rule="unchecked" if key == "unchecked" else "claim",
        line=sentence.line,
        text=sentence.text,
        message=say(language, f"verdict.{key}", gap=answer.gap).strip(),
        passage=None if key == "uncited" else answer.passage,
    )
