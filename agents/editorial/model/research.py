"""Where a thread looks, and what research found."""

from typing import Literal, get_args

from agents.editorial.model.brief import Brief, FileRole
from agents.editorial.model.details import StoredImage
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Ref, Value

Place = Literal["given", "library", "web"]
Bounds = Literal["only_given", "no_web", "anywhere"]
"""Where people have said that a thread may look."""


class Topic(Value):
    title: str
    query: str
    angle: str


class Fact(Value):
    text: str
    passages: tuple[str, ...]

    @property
    def cited(self) -> str:
        return self.text + "".join(f"[^{passage}]" for passage in self.passages)


class TopicResult(Value):
    """What was found on one topic."""

    topic: Topic
    facts: tuple[Fact, ...] = ()
    passages: tuple[Passage, ...] = ()
    pages: dict[str, Ref[Page]] = {}
    """The whole page of each passage, by the passage's id."""
    doubts: tuple[Finding, ...] = ()
    """Facts that failed a check. The editor sees them; the writer does not."""
    missing: str = ""
    failure: str | None = None
    """Why the topic, or one of its searches, failed: a key under `failure` in the messages."""
    uncited: tuple[Ref[Page], ...] = ()
    """The best of the pages that were found and gave no fact. The writer may still need them."""
    from_given: bool = False
    """The topic came from reading the team's own sources whole, and not from a search."""
    private: bool = False
    """The topic was written by a call that had seen the team's files or talk."""
    unsent: str = ""
    """A web query that waits for a person's approval, since it may hold private words."""
    searched: tuple[Place, ...] = ()

    @property
    def from_memory(self) -> bool:
        return any(not fact.passages for fact in self.facts)


class Scope(Value):
    """The files and links that the team has given a thread, and where else it may look."""

    given: dict[str, Ref[Page]] = {}
    """By address. A source that is given again replaces its earlier form."""
    roles: dict[str, FileRole] = {}
    """By address, for those that have been given a role. The rest are sources."""
    images: dict[str, StoredImage] = {}
    """By name. They may be placed in the piece, and back no claim."""
    only_given: bool = False
    no_web: bool = False

    def __or__(self, more: "Scope") -> "Scope":
        return Scope(
            given=self.given | more.given,
            roles=self.roles | more.roles,
            images=self.images | more.images,
            only_given=self.only_given or more.only_given,
            no_web=self.no_web or more.no_web,
        )

    @property
    def bounds(self) -> Bounds:
        return "only_given" if self.only_given else "no_web" if self.no_web else "anywhere"

    def within(self, bounds: Bounds) -> "Scope":
        flags = {"only_given": bounds == "only_given", "no_web": bounds == "no_web"}
        return self.model_copy(update=flags)

    def role_of(self, address: str) -> FileRole:
        return self.roles.get(address, "source")

    def with_role(self, role: FileRole) -> list[Ref[Page]]:
        return [ref for address, ref in self.given.items() if self.role_of(address) == role]

    @property
    def sources(self) -> list[Ref[Page]]:
        """The files that facts may come from."""
        return self.with_role("source")


class Research(Value):
    brief: Brief
    approach: str = ""
    findings: tuple[TopicResult, ...] = ()
    summary: str | None = None
    """The one answer of a fan-out, as Markdown with citation markers."""
    summary_doubts: tuple[Finding, ...] = ()
    scope: Scope = Scope()
    from_memory: bool = False
    """Some of the facts are the model's own knowledge, since there was nowhere to look."""
    files: tuple[tuple[str, FileRole], ...] = ()
    """The name and role of all that the team gave."""
    parts: int = 1
    """In how many parts the team's sources were read."""
    library_withheld: bool = False
    """There is a library, but a guest asked or the channel is shared."""
    notes: tuple[Note, ...] = ()

    @property
    def passages(self) -> dict[str, Passage]:
        return {passage.id: passage for found in self.findings for passage in found.passages}

    @property
    def places(self) -> list[Place]:
        """The places that were searched."""
        used = {place for found in self.findings for place in found.searched}
        used |= {"given"} if self.scope.sources else set()
        return [place for place in get_args(Place) if place in used]

    @property
    def has_facts(self) -> bool:
        return any(found.facts for found in self.findings)

    @property
    def can_be_written(self) -> bool:
        return self.has_facts or bool(self.scope.with_role("draft"))

    @property
    def unsent(self) -> list[str]:
        """The web queries that wait for approval. A fan-out, which has answered, has none."""
        waiting = (found.unsent for found in self.findings if self.summary is None)
        return list(dict.fromkeys(filter(None, waiting)))

    @property
    def has_failures(self) -> bool:
        """Whether a topic that can be looked into afresh has failed."""
        return any(found.failure and not found.from_given for found in self.findings)
