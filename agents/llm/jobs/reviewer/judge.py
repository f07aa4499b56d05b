"""Judges each sentence against the sources, and against what the team has said."""

from typing import Literal

from pydantic import Field

from agents.editorial.model.finding import SentenceKind, Working
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Value, fingerprint
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Excerpt, SourceRun


class NumberedClaim(Value):
    number: int
    text: str
    passages: tuple[str, ...]
    cited: bool
    # These are left out where they say nothing, since every sentence would pay for them.
    kind: SentenceKind = Field(default="sentence", exclude_if=lambda kind: kind == "sentence")
    follows: str = Field(default="", exclude_if=lambda follows: not follows)
    has_figure: bool = Field(default=False, exclude_if=lambda has: not has)


class Statement(Value):
    """What a person in the thread wrote."""

    id: str
    author: str
    text: str

    @classmethod
    def of(cls, note: Note) -> "Statement":
        id_ = fingerprint(note.author, note.text, length=7)
        return cls(id=id_, author=note.author, text=note.text)


class JudgeInput(Value):
    sources: tuple[SourceRun, ...] = ()
    passages: tuple[Excerpt, ...] = ()
    """Single passages, which a caller over A2A may give in place of `sources`."""
    said: tuple[Statement, ...] = ()
    by_author: bool = False
    claims: tuple[NumberedClaim, ...]

    @property
    def texts(self) -> dict[str, str]:
        """Every passage's text, by its id."""
        in_runs = {id_: text for run in self.sources for id_, text in run.passages.items()}
        return in_runs | {passage.id: passage.text for passage in self.passages}


class Verdict(Value):
    claim: int
    passage: str = ""
    verdict: Literal["supported", "partly", "not", "contradicted", "own", "example", "no_claim"]
    gap: str = ""
    workings: tuple[Working, ...] = ()

    def counts(self, claim: NumberedClaim, given: JudgeInput) -> bool:
        """Whether it points to something that was shown, and is open to a claim of this kind."""
        match self.verdict:
            case "supported":
                return self.passage in given.texts
            case "own":
                stated = any(statement.id == self.passage for statement in given.said)
                return not claim.cited and (stated or given.by_author)
            case "example":
                return not claim.cited
            case "no_claim":
                return not (claim.cited or claim.has_figure)
        return True


class Verdicts(Value):
    verdicts: tuple[Verdict, ...]


def _numbered_in_range(given: JudgeInput, found: Verdicts) -> object:
    """One number that no claim has puts the others in doubt: all may be off by one."""
    return {it.claim for it in found.verdicts} <= {claim.number for claim in given.claims}


def _covers_claims(given: JudgeInput, found: Verdicts) -> object:
    return all(
        any(it.claim == claim.number and it.counts(claim, given) for it in found.verdicts)
        for claim in given.claims
    )


JUDGE = Job(
    "judge",
    Role.REVIEWER,
    JudgeInput,
    Verdicts,
    usable=_numbered_in_range,
    complete=_covers_claims,
    most_tokens=32_768,
)
