"""Every job that a model is given: whose it is, what goes in and what must come out."""

from typing import Literal

from pydantic import Field

from agents.contract import Remark
from agents.editorial.document.article import edited, sections
from agents.editorial.model.draft import Point, Review
from agents.editorial.model.evidence import Passage
from agents.editorial.model.formats import Format
from agents.editorial.model.research import Brief, Research, Topic
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role

MOST_TOPICS = 12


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

    @classmethod
    def all_of(cls, text: str) -> tuple["Part", ...]:
        return tuple(cls(section=n, markdown=part) for n, part in enumerate(sections(text)))


class RouteInput(Value):
    phase: str
    subject: str
    newest_version: int
    retry_offered: bool
    asked_which_note: bool
    formats: dict[str, str]
    earlier: tuple[Remark, ...]
    addressed: bool
    message: Remark
    attachments: tuple[str, ...]


class Routing(Value):
    intent: Literal[
        "topic",
        "fanout",
        "approve",
        "revise",
        "edit",
        "restore",
        "compare",
        "source",
        "check",
        "question",
        "help",
        "show",
        "retry",
        "stop",
        "chatter",
    ]
    format: str | None = None
    show: Literal["research", "draft", "md", "html", "docx", "record"] | None = None
    version: int | None = None
    other_version: int | None = None
    also_a_note: bool = False


class PlanInput(Value):
    brief: Brief
    current_topics: dict[int, Topic]
    notes: tuple[Remark, ...]
    earlier: tuple[Remark, ...]


class Lead(Value):
    title: str
    query: str


class Plan(Value):
    # The queries come before the angles, so that searches can start while those are written.
    only_given_sources: bool
    subject: str
    drop: tuple[int, ...]
    topics: tuple[Lead, ...] = Field(json_schema_extra={"maxItems": MOST_TOPICS})
    angles: tuple[str, ...] = Field(json_schema_extra={"maxItems": MOST_TOPICS})
    approach: str

    @property
    def planned(self) -> list[Topic]:
        angles = dict(enumerate(self.angles))
        return [
            Topic(title=lead.title, query=lead.query, angle=angles.get(number, lead.title))
            for number, lead in enumerate(self.topics[:MOST_TOPICS])
        ]


class SplitInput(Value):
    request: str


class Tasks(Value):
    only_given_sources: bool
    tasks: tuple[Topic, ...]


class AggregateInput(Value):
    request: str
    results: tuple[TopicFacts, ...]
    failed: tuple[str, ...]


class ResearchInput(Value):
    subject: str
    topic: Topic
    passages: tuple[Excerpt, ...] | None


class Report(Value):
    facts: tuple[str, ...] = Field(json_schema_extra={"maxItems": 12})
    missing: str


class WriteInput(Value):
    format: Format
    brief: Brief
    research: tuple[TopicFacts, ...]
    material: tuple[str, ...]
    wishes: tuple[str, ...]


class Manuscript(Value):
    markdown: str


class ReviseInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    own_words: tuple[str, ...]
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    notes: dict[int, Remark]


class NoteAnswer(Value):
    note: int
    applied: bool
    sections: tuple[int, ...]
    why: str
    exact_words: str


class Revision(Value):
    conflict: str
    needs_research: bool
    edits: tuple[Part, ...]
    notes: tuple[NoteAnswer, ...]

    @property
    def wants_research(self) -> bool:
        return self.needs_research and not self.conflict

    def applied_to(self, text: str) -> str:
        return edited(text, {edit.section: edit.markdown for edit in self.edits})


class Problem(Value):
    section: int
    sentence: str
    problem: str
    source_says: Excerpt | None


class FixInput(Value):
    dossier: WriteInput
    sections: tuple[Part, ...]
    problems: tuple[Problem, ...]


class Corrections(Value):
    edits: tuple[Part, ...]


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


class Verdicts(Value):
    verdicts: tuple[Verdict, ...]


class ReviewInput(Value):
    format: Format
    subject: str
    wishes: tuple[str, ...]
    sections: tuple[Part, ...]
    under_review: tuple[int, ...]


class AnswerInput(Value):
    subject: str
    research: tuple[TopicFacts, ...]
    draft: str
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    question: str


def _has_topics(given: PlanInput, plan: Plan) -> object:
    return plan.topics or given.current_topics


def _has_text(_: Value, manuscript: Manuscript) -> object:
    return manuscript.markdown.strip()


def _leaves_text(given: ReviseInput, revision: Revision) -> object:
    return revision.applied_to("".join(part.markdown for part in given.sections)).strip()


ROUTE = Job("route", Role.ROUTER, RouteInput, Routing)
PLAN = Job("plan", Role.PLANNER, PlanInput, Plan, _has_topics)
SPLIT = Job("split", Role.PLANNER, SplitInput, Tasks, lambda _, plan: plan.tasks)
RESEARCH = Job("research", Role.RESEARCHER, ResearchInput, Report)
WRITE = Job("write", Role.WRITER, WriteInput, Manuscript, _has_text)
REVISE = Job("revise", Role.WRITER, ReviseInput, Revision, _leaves_text)
FIX = Job("fix", Role.WRITER, FixInput, Corrections)
ANSWER = Job("answer", Role.WRITER, AnswerInput, Manuscript, _has_text)
AGGREGATE = Job("aggregate", Role.WRITER, AggregateInput, Manuscript, _has_text)
REVIEW = Job("review", Role.REVIEWER, ReviewInput, Review)
JUDGE = Job("judge", Role.REVIEWER, JudgeInput, Verdicts)

JOBS = (ROUTE, PLAN, SPLIT, RESEARCH, WRITE, REVISE, FIX, ANSWER, AGGREGATE, REVIEW, JUDGE)
