"""How a text stands against its sources and its format's rules."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from agents.editorial.model.finding import Finding
from agents.editorial.model.style import RuleEntry
from agents.editorial.model.value import Value
from agents.messages import say


class OwnStatement(Value):
    """A sentence that a person stated or vouched for. It needs no source."""

    text: str
    """The sentence as a reader sees it, like `Sentence.text`."""
    by: str
    on_trust: bool = Field(default=False, exclude_if=lambda on_trust: not on_trust)
    """The person did not vouch for it: it is in their draft, which nobody asked to have checked."""


class ToVouch(Value):
    """A sentence in a person's draft whose figures have no citation, and so rest on them."""

    line: int
    text: str
    figures: tuple[str, ...]


class Audit(Value):
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Finding, ...] = ()
    """Claims on which the model gave no usable verdict."""
    claims: int = 0
    """Sentences that need a source, whether or not one backs them."""
    supported: int | None = None
    """How many of the claims a source backs. None if no model was asked."""
    own: tuple[OwnStatement, ...] = ()
    to_vouch: tuple[ToVouch, ...] = ()
    worked_out: int = 0
    """Sentences with a figure that code has recomputed from cited ones."""
    explanation: int = 0
    """Sentences of explanation or advice, which claim nothing particular."""
    unreadable: int = 0
    """Sentences that were not checked, since a source of theirs could not be read."""
    unsourced: int = 0
    """Sentences that were not checked, since the text has no sources at all."""
    rules: int = 0
    rules_met: int = 0
    house_style: tuple[RuleEntry, ...] = Field(default=(), exclude_if=lambda it: not it)
    """The kept rules, guides and samples that the text was held to."""

    @property
    def open_findings(self) -> tuple[Finding, ...]:
        return (*self.findings, *self.unchecked)

    def with_findings(self, more: Iterable[Finding]) -> Self:
        return self.model_copy(update={"findings": (*more, *self.findings)})

    def score(self, language: str) -> str:
        claims = "score.code_only" if self.supported is None else "score.claims"
        counts = {
            "worked_out": self.worked_out,
            "own": len(self.own),
            "to_vouch": sum(len(it.figures) for it in self.to_vouch),
            "explanation": self.explanation,
            "unchecked": len(self.unchecked),
            "unreadable": self.unreadable,
            "unsourced": self.unsourced,
        }
        parts = (
            self.claims and say(language, claims, supported=self.supported, claims=self.claims),
            *(n and say(language, f"score.{kind}", count=n) for kind, n in counts.items()),
            self.rules and say(language, "score.policy", met=self.rules_met, rules=self.rules),
            say(language, "score.open", count=len(self.findings)),
        )
        return " · ".join(part for part in parts if isinstance(part, str))
