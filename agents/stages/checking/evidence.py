"""All that a text is compared with: its sources, and what the team has said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from agents.editorial.checks.text.wording import words
from agents.editorial.document.claims.authored import Authored
from agents.editorial.model.audit import OwnStatement
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Sentence
from agents.editorial.model.notes import Note
from agents.stages.checking.answers import Answer
from agents.stages.checking.statements import Statements


@dataclass(frozen=True)
class Evidence:
    """What stands behind each citation, be it a passage's id or a link."""

    pages: Mapping[str, Page]
    unread: Mapping[str, str] = field(default_factory=dict)
    """The cause, for each source that could not be read."""
    passages: Mapping[str, Passage] = field(default_factory=dict)
    said: Sequence[Note] = ()
    """What people in the thread have written themselves: the request, notes and edits."""
    vouched: Sequence[OwnStatement] = ()
    """Sentences that are already known to be someone's own."""
    room: int = field(kw_only=True)
    """How much source text one call may be given, by `runs.size`."""
    author: str = field(default="", kw_only=True)
    """The person who wrote the whole text, if one did. What they tell of themselves is theirs."""
    authored: Authored | None = field(default=None, kw_only=True)
    """How to read that person's text."""
    as_written: str | None = field(default=None, kw_only=True)
    """All that people wrote, if the desk may have changed it. Only its figures are theirs."""
    on_trust: frozenset[str] = field(default=frozenset(), kw_only=True)
    """The author's sentences, if nobody asked for a check. They stand unless contradicted."""
    given: tuple[str, ...] = field(default=(), kw_only=True)
    """The keys of the pages that may back any sentence with no citation of its own."""
    strict: bool = field(default=False, kw_only=True)
    """The author's uncited figures are findings, and not theirs to vouch for."""
    may_copy: bool = field(default=False, kw_only=True)
    """The text is a reply and not an article, so it may use its sources' own words."""
    newly_said: frozenset[str] = field(default=frozenset(), kw_only=True)
    """The ids of what in `said` came with this round."""
    judged: dict[str, Answer] = field(default_factory=dict, kw_only=True, compare=False)
    """The answers so far on these sources, by each claim's key. An audit adds to them, so that a
    round of fixes or notes pays only for the claims that it changes."""

    @cached_property
    def sources(self) -> list[Page]:
        return list(dict.fromkeys(self.pages.values()))

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.said)

    def is_mostly_on_trust(self, sentence: str) -> bool:
        """Whether most of its wording is the author's, so that the desk cannot have copied it."""
        pairs = set(pairwise(words(sentence)))
        return 2 * len(pairs & self._trusted_pairs) > len(pairs)

    @cached_property
    def _trusted_pairs(self) -> set[tuple[str, str]]:
        return {pair for sentence in self.on_trust for pair in pairwise(words(sentence))}

    def sources_of(self, claim: Sentence) -> list[Page]:
        """The pages that a claim cites or, if it cites none, all of them."""
        if not claim.cites:
            return self.sources
        cites = claim.cites if claim.cites_itself else (*claim.cites, *self.given)
        return list(dict.fromkeys(self.pages[cite] for cite in cites if cite in self.pages))

    def lacks_a_source_of(self, claim: Sentence) -> bool:
        return any(cite not in self.pages for cite in claim.cites)
