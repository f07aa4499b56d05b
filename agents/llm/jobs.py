"""Every job that a model is given: whose it is, what goes in and what must come out."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from importlib.resources import files
from typing import Generic, Literal, TypeVar

from pydantic import Field

from agents.contract import Remark
from agents.editorial.draft import Point, Review
from agents.editorial.evidence import Passage
from agents.editorial.formats import Format
from agents.editorial.research import Brief, Fact, Research, Topic
from agents.editorial.value import Value

In = TypeVar("In", bound=Value)
Out = TypeVar("Out", bound=Value)


class Role(StrEnum):
    ROUTER = "router"
    PLANNER = "planner"
    RESEARCHER = "researcher"
    WRITER = "writer"
    REVIEWER = "reviewer"


@dataclass(frozen=True)
class Job(Generic[In, Out]):
    name: str
    role: Role
    takes: type[In]
    gives: type[Out]

    @cached_property
    def prompt(self) -> str:
        folder = files(__package__) / "prompts"
        return "\n".join(
            (folder / f"{name}.md").read_text(encoding="utf-8") for name in (self.name, "rules")
        )


class Excerpt(Value):
    id: str
    source: str
    text: str

    @classmethod
    def of(cls, passage: Passage) -> "Excerpt":
        return cls(id=passage.id, source=passage.source.title, text=passage.text)


class TopicFacts(Value):
    topic: str
    facts: tuple[str, ...]
    not_found: str

    @classmethod
    def of(cls, research: Research) -> tuple["TopicFacts", ...]:
        return tuple(
            cls(
                topic=found.topic.title,
                facts=tuple(fact.cited for fact in found.facts),
                not_found=found.missing,
            )
            for found in research.findings
        )


class Part(Value):
    section: int
    markdown: str


class Message(Value):
    phase: str
    subject: str
    earlier: tuple[Remark, ...]
    addressed: bool
    message: Remark


class Routing(Value):
    intent: Literal[
        "topic", "approve", "revise", "question", "help", "show", "retry", "stop", "chatter"
    ]
    show: Literal["research", "draft", "file"] | None = None
    version: int | None = None


class Commission(Value):
    brief: Brief
    current_topics: tuple[Topic, ...]
    notes: tuple[Remark, ...]
    earlier: tuple[Remark, ...]


class Plan(Value):
    keep: tuple[str, ...]
    topics: tuple[Topic, ...]
    approach: str


class Assignment(Value):
    subject: str
    topic: Topic
    passages: tuple[Excerpt, ...] | None


class Report(Value):
    facts: tuple[Fact, ...]
    missing: str


class Dossier(Value):
    format: Format
    brief: Brief
    wishes: tuple[str, ...]
    research: tuple[TopicFacts, ...]


class Manuscript(Value):
    markdown: str = Field(pattern=r"\S")


class MarkedUp(Value):
    dossier: Dossier
    sections: tuple[Part, ...]
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    notes: tuple[Remark, ...]


class Revision(Value):
    edits: tuple[Part, ...]


class Submission(Value):
    format: Format
    subject: str
    sections: tuple[Part, ...]


class Question(Value):
    subject: str
    research: tuple[TopicFacts, ...]
    draft: str
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    question: str


ROUTE = Job("route", Role.ROUTER, Message, Routing)
PLAN = Job("plan", Role.PLANNER, Commission, Plan)
RESEARCH = Job("research", Role.RESEARCHER, Assignment, Report)
WRITE = Job("write", Role.WRITER, Dossier, Manuscript)
REVISE = Job("revise", Role.WRITER, MarkedUp, Revision)
ANSWER = Job("answer", Role.WRITER, Question, Manuscript)
REVIEW = Job("review", Role.REVIEWER, Submission, Review)

JOBS = (ROUTE, PLAN, RESEARCH, WRITE, REVISE, ANSWER, REVIEW)
