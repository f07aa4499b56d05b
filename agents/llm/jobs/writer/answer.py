"""Answers a question about the research or the draft."""

from agents.contract import Remark
from agents.editorial.model.draft import Point
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Manuscript, SourceRun, TopicFacts, has_text


class AnswerInput(Value):
    sources: tuple[SourceRun, ...] = ()
    subject: str
    research: tuple[TopicFacts, ...]
    draft: str
    review_points: tuple[Point, ...]
    earlier: tuple[Remark, ...]
    question: str


ANSWER = Job("answer", Role.WRITER, AnswerInput, Manuscript, has_text, most_tokens=32_768)
