"""What was asked for, and what research found."""

from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Ref, Value


class Brief(Value):
    subject: str
    background: tuple[str, ...] = ()
    """What people said before they asked."""


class Topic(Value):
    title: str
    query: str
    angle: str


class Fact(Value):
    text: str
    passages: tuple[str, ...]

    @property
    def cited(self) -> str:
        return self.text + "".join(f"[^{passage}]" for passage in self.passages)


class TopicResult(Value):
    """One worker's result for one topic."""

    topic: Topic
    facts: tuple[Fact, ...] = ()
    passages: tuple[Passage, ...] = ()
    pages: dict[str, Ref[Page]] = {}
    """The whole page of each passage, by the passage's id."""
    doubts: tuple[Finding, ...] = ()
    """Facts that failed a check. The editor sees them; the writer does not."""
    missing: str = ""
    failure: str | None = None
    """Why the topic, or one of its searches, failed: a key under `failure` in the messages."""


class Scope(Value):
    """The sources that the team has given a thread."""

    given: dict[str, Ref[Page]] = {}
    """By address. A source that is given again replaces its earlier form."""
    only_given: bool = False

    def __or__(self, more: "Scope") -> "Scope":
        return Scope(given=self.given | more.given, only_given=self.only_given or more.only_given)


class Research(Value):
    brief: Brief
    approach: str = ""
    findings: tuple[TopicResult, ...] = ()
    summary: str | None = None
    """The one answer of a fan-out, as Markdown with citation markers."""
    summary_doubts: tuple[Finding, ...] = ()
    scope: Scope = Scope()
    from_memory: bool = False
    """There was nowhere to look, and the model wrote from its own knowledge."""
    unreadable: dict[str, str] = {}
    """Files of the library that could not be read, with the cause."""
    notes: tuple[Note, ...] = ()

    @property
    def passages(self) -> dict[str, Passage]:
        return {passage.id: passage for found in self.findings for passage in found.passages}

    @property
    def has_facts(self) -> bool:
        return any(found.facts for found in self.findings)

    @property
    def has_failures(self) -> bool:
        return any(found.failure for found in self.findings)
