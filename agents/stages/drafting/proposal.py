"""A text on its way to being a version."""

from dataclasses import dataclass

from agents.editorial.document.article import Grain
from agents.editorial.model.draft import Draft, grain_of
from agents.editorial.model.notes import Note
from agents.editorial.model.origin import Origin
from agents.editorial.model.research import Research
from agents.llm.jobs.writer.amend import Why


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
    first_of: Origin | None = None
    """Set if it is the team's own draft, as they gave it."""
    reasons: tuple[Why, ...] = ()
    only_wording: bool = False
    """It is a copy-edit, in which code has kept the figures and quotations."""

    @property
    def origin(self) -> Origin | None:
        return self.before.origin if self.before else self.first_of

    @property
    def grain(self) -> Grain:
        return grain_of(self.origin)
