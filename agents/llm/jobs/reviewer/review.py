"""Reviews a draft against its format and the editors' wishes."""

from agents.editorial.model.draft import Review
from agents.editorial.model.formats import Format
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part


class ReviewInput(Value):
    format: Format
    subject: str
    wishes: tuple[str, ...]
    sections: tuple[Part, ...]
    under_review: tuple[int, ...]


REVIEW = Job("review", Role.REVIEWER, ReviewInput, Review)
