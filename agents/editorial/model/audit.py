"""How a text stands against its sources and its format's rules."""

from agents.editorial.model.finding import Finding
from agents.editorial.model.value import Value
from agents.messages import say


class OwnStatement(Value):
    """A sentence that a person stated or vouched for. It needs no source."""

    text: str
    """The sentence as a reader sees it, like `Sentence.text`."""
    by: str


class Audit(Value):
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Finding, ...] = ()
    """Claims on which the model gave no usable verdict."""
    claims: int = 0
    supported: int | None = None
    """None if no model was asked."""
    own: tuple[OwnStatement, ...] = ()
    rules: int = 0
    rules_met: int = 0

    def score(self, language: str) -> str:
        claims = "score.code_only" if self.supported is None else "score.claims"
        parts = (
            self.claims and say(language, claims, supported=self.supported, claims=self.claims),
            self.unchecked and say(language, "score.unchecked", count=len(self.unchecked)),
            self.rules and say(language, "score.policy", met=self.rules_met, rules=self.rules),
            say(language, "score.open", count=len(self.findings)),
        )
        return " · ".join(part for part in parts if isinstance(part, str))
