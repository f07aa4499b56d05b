"""The parts of which several jobs' inputs and answers are made."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from agents.editorial.document.article import Grain, sections
from agents.editorial.model.evidence import Passage
from agents.editorial.model.research import Research
from agents.editorial.model.value import Value


class Excerpt(Value):
    id: str
    source: str
    date: str = Field(default="", exclude_if=lambda date: not date)
    text: str

    @classmethod
    def of(cls, passage: Passage) -> "Excerpt":
        source = passage.source
        return cls(id=passage.id, source=source.title, date=source.date, text=passage.text)

    @classmethod
    def all_of(cls, runs: Iterable[Sequence[Passage]]) -> tuple["Excerpt", ...]:
        """The runs' passages, with only the first of each run naming its source."""
        return tuple(
            cls(id=passage.id, source="", text=passage.text) if number else cls.of(passage)
            for run in runs
            for number, passage in enumerate(run)
        )


class SourceRun(Value):
    """Passages that follow one another in a source, each under its id."""

    title: str
    date: str
    passages: dict[str, str]

    @classmethod
    def all_of(cls, runs: Iterable[Sequence[Passage]]) -> tuple["SourceRun", ...]:
        return tuple(
            cls(
                title=run[0].source.title,
                date=run[0].source.date,
                passages={passage.id: passage.text for passage in run},
            )
            for run in runs
            if run
        )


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
    def all_of(cls, text: str, grain: Grain = "section") -> tuple["Part", ...]:
        return tuple(cls(section=n, markdown=it) for n, it in enumerate(sections(text, grain)))


def by_section(edits: Iterable[Part]) -> dict[int, str]:
    """A model's edits by number. A second one for a section adds to the first, unless it opens
    with the same line and so is another try."""
    texts: dict[int, str] = {}
    for edit in (it for it in edits if it.section >= 0):
        first = texts.get(edit.section, "").strip()
        adds = first and first.partition("\n")[0] != edit.markdown.strip().partition("\n")[0]
        texts[edit.section] = f"{first}\n\n{edit.markdown}" if adds else edit.markdown
    return texts


Outline = Annotated[dict[int, str], Field(exclude_if=lambda outline: not outline)]
"""The opening of each section of a very long draft that is not given whole, by its number."""


class Manuscript(Value):
    markdown: str


def has_text(_: Value, manuscript: Manuscript) -> object:
    return manuscript.markdown.strip()
