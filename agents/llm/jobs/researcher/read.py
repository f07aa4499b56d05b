"""Reads the team's own sources whole, and finds their topics."""

from agents.contract import Remark
from agents.editorial.model.brief import Brief
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import SourceRun


class ReadInput(Value):
    sources: tuple[SourceRun, ...]
    part: int
    parts: int
    brief: Brief
    current_topics: dict[int, str]
    wishes: tuple[str, ...] = ()
    earlier: tuple[Remark, ...]
    notes: dict[int, Remark]


class ReadTopic(Value):
    title: str
    facts: tuple[str, ...]
    missing: str = ""
    look_for: str = ""


class Reading(Value):
    subject: str
    approach: str
    topics: tuple[ReadTopic, ...]
    drop: tuple[int, ...] = ()
    notes_followed: tuple[int, ...] = ()


def _has_topics(given: ReadInput, reading: Reading) -> object:
    return reading.topics or given.current_topics or given.parts > 1


def _has_facts(given: ReadInput, reading: Reading) -> object:
    said = " ".join(fact for topic in reading.topics for fact in topic.facts)
    cites = any(id_ in said for run in given.sources for id_ in run.passages)
    return cites or given.current_topics or given.parts > 1


READ = Job("read", Role.RESEARCHER, ReadInput, Reading, _has_topics, _has_facts, most_tokens=32_768)
