"""What each step stores for a brief, and where."""

import os
from pathlib import Path
from typing import TypeVar

from agents.editorial.model.value import Value, fingerprint
from benchmarks.quality.jobs.judge import Assessment, Comparison
from benchmarks.quality.jobs.points import Points

V = TypeVar("V", bound=Value)

ORDERS = (1, 2)
"""In order 1 Copydesk's article is A, and in order 2 it is B."""


class Article(Value):
    markdown: str
    tokens: int
    model: str


class DeskArticle(Article):
    score: str
    messages: int
    thread_length: str


class Judgement(Value):
    order: int
    comparison: Comparison
    model: str
    basis: str
    """A fingerprint of the articles and points that were judged."""

    @property
    def letters(self) -> tuple[str, str]:
        """Copydesk's letter, then the pasted article's."""
        return ("A", "B") if self.order == 1 else ("B", "A")

    @property
    def assessments(self) -> tuple[Assessment, Assessment]:
        """Copydesk's, then the pasted article's."""
        a, b = self.comparison.a, self.comparison.b
        return (a, b) if self.order == 1 else (b, a)

    @property
    def lead(self) -> int:
        """How far Copydesk is ahead: 2 if clearly, 1 if slightly, and below 0 if it is behind."""
        if self.comparison.preferred == "tie":
            return 0
        size = 2 if self.comparison.margin == "clear" else 1
        return size if self.comparison.preferred == self.letters[0] else -size


class Results:
    """One brief's folder. A result that is not there yet is None."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def copydesk(self) -> DeskArticle | None:
        return self._read("copydesk", DeskArticle)

    @property
    def pasted(self) -> Article | None:
        return self._read("pasted", Article)

    @property
    def points(self) -> Points | None:
        return self._read("points", Points)

    @property
    def basis(self) -> str:
        """A fingerprint of both articles and the points."""
        parts = self.copydesk, self.pasted, self.points
        return fingerprint(*(part.model_dump_json() if part else "" for part in parts))

    def judgement(self, order: int) -> Judgement | None:
        """The stored judgement, unless an article or the points have changed since."""
        stored = self._read(f"judge-{order}", Judgement)
        return stored if stored and stored.basis == self.basis else None

    def failures(self) -> list[str]:
        """Why each step that failed at its last attempt did so."""
        return [it.read_text(encoding="utf-8") for it in sorted(self.folder.glob("*.failed"))]

    def store(self, step: str, result: Value) -> None:
        if isinstance(result, Article):
            self.write(f"{step}.md", result.markdown)
        self.write(f"{step}.json", result.model_dump_json(indent=2))
        (self.folder / f"{step}.failed").unlink(missing_ok=True)

    def write(self, name: str, text: str) -> None:
        """Writes a file whole, since another process may be looking for it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f".{name}.{os.getpid()}"
        partial.write_text(text, encoding="utf-8")
        partial.replace(self.folder / name)

    def _read(self, step: str, kind: type[V]) -> V | None:
        file = self.folder / f"{step}.json"
        return kind.model_validate_json(file.read_bytes()) if file.exists() else None
