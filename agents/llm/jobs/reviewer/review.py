"""Says what is still open in a draft that people are about to see."""

from agents.editorial.model.brief import Terms
from agents.editorial.model.details import DetailName, Details
from agents.editorial.model.draft import Review
from agents.editorial.model.formats import Format
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Outline, Part


class ReviewInput(Value):
    format: Format
    subject: str
    terms: Terms = Terms()
    wishes: tuple[str, ...]
    sections: tuple[Part, ...]
    outline_of_the_rest: Outline = {}
    under_review: tuple[int, ...]
    asked_of_the_writer: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    details: Details = Details()


class ProposedDetails(Value):
    details: Details = Details()
    asked_for: tuple[DetailName, ...] = ()


class Reviewed(Review):
    for_the_site: ProposedDetails | None = None


REVIEW = Job("review", Role.REVIEWER, ReviewInput, Reviewed, most_tokens=32_768)
