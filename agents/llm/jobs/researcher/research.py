"""Reports the facts that some passages hold on one topic."""

from pydantic import Field

from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Excerpt


class ResearchInput(Value):
    subject: str
    topic: Topic
    passages: tuple[Excerpt, ...] | None
    known: tuple[str, ...] | None = None
    """On a second look, the facts that the first one found."""
    other_languages: tuple[str, ...] = ()


class Report(Value):
    facts: tuple[str, ...] = Field(json_schema_extra={"maxItems": 12})
    missing: str = ""
    look_for: str = ""


def _has_facts(given: ResearchInput, report: Report) -> object:
    if given.passages is None:
        return report.facts
    return any(passage.id in fact for passage in given.passages for fact in report.facts)


RESEARCH = Job(
    "research",
    Role.RESEARCHER,
    ResearchInput,
    Report,
    complete=_has_facts,
    thinking="low",
    most_tokens=8192,
)
