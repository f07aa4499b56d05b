"""Applies the editors' notes to a text that the team wrote."""

from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.writer.revise import ReviseInput, Revision, leaves_text


class AmendInput(ReviseInput):
    pass


class Why(Value):
    section: int
    why: str
    passage: str = ""


class Amendment(Revision):
    reasons: tuple[Why, ...] = ()
    look_for: tuple[Topic, ...] = ()


AMEND = Job("amend", Role.WRITER, AmendInput, Amendment, leaves_text)
