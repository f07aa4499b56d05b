"""A text on its way to being a version."""

from dataclasses import dataclass

from agents.editorial.model.draft import Draft
from agents.editorial.model.notes import Note
from agents.editorial.model.research import Research


@dataclass(frozen=True)
class Proposal:
    text: str
    research: Research
    before: Draft | None = None
    own_words: tuple[str, ...] = ()
    by_people: bool = False
    """People wrote every change in it, so it is reviewed but not fixed."""
    stated: tuple[Note, ...] = ()
    """The sentences that someone wrote into it, by an upload."""
    points_asked: tuple[str, ...] = ()
    """The reviewer's points that the writer was asked to act on."""
