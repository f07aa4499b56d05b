"""Writes the first draft."""

from pydantic import Field

from agents.editorial.model.brief import Brief
from agents.editorial.model.formats import Format
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import SourceRun, TopicFacts


class AttachedImage(Value):
    name: str
    said: str


class WriteInput(Value):
    # What changes least from round to round comes first, so that a provider can cache it.
    sources: tuple[SourceRun, ...] = ()
    format: Format
    research: tuple[TopicFacts, ...]
    material: tuple[str, ...]
    """The team's sources, for a format without research or citations."""
    team_drafts: tuple[str, ...] = ()
    voice_samples: tuple[str, ...] = ()
    style_guides: tuple[str, ...] = ()
    images: tuple[AttachedImage, ...] = Field(default=(), exclude_if=lambda it: not it)
    brief: Brief
    wishes: tuple[str, ...]


class FirstDraft(Value):
    markdown: str
    left_out: str = ""


WRITE = Job("write", Role.WRITER, WriteInput, FirstDraft, lambda _, draft: draft.markdown.strip())
