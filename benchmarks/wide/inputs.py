"""Made-up sources and drafts of any size, the same in every run."""

import random
from pathlib import Path

from tests.agents.sources.documents import lines, pdf

_SUBJECTS = ("pilots", "launches", "tugs", "agents", "trainees", "berths", "cranes", "buoys")
_VERBS = ("schedules", "books", "inspects", "counts", "charges", "trains", "moves", "lists")
_TIMES = ("at high tide", "in winter", "before dawn", "each week", "in fog", "on request")
SENTENCE_WORDS, PARAGRAPH_SENTENCES, SECTION_PARAGRAPHS = 10, 5, 6


def sentences(count: int, seed: int = 0) -> list[str]:
    pick = random.Random(seed)
    return [
        f"Harbour H{pick.randrange(10_000)} {pick.choice(_VERBS)} its {pick.randrange(2, 900)} "
        f"{pick.choice(_SUBJECTS)} {pick.choice(_TIMES)} by radio."
        for _ in range(count)
    ]


def report(pages: int) -> bytes:
    return pdf(*(lines(*sentences(45, page)) for page in range(pages)), title="Harbour report")


def library(folder: Path, files: int) -> Path:
    for number in range(files):
        path = folder / f"library/shelf-{number // 100}/note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Note {number}\n\n{_paragraphs(sentences(30, number))}")
    return folder / "library"


def draft(words: int, source: str | None = None) -> str:
    """With a source, it quotes and cites each sentence of the draft that has none."""
    said = sentences(words // SENTENCE_WORDS)
    if source:
        said = [f'"{each[:-1]}" ([log]({source})).' for each in said]
    step = PARAGRAPH_SENTENCES * SECTION_PARAGRAPHS
    parts = (
        f"## {f'Part {at // step}' if at else 'Figures and examples'}\n\n"
        + _paragraphs(said[at : at + step])
        for at in range(0, len(said), step)
    )
    return "# How harbours schedule pilots\n\n" + "\n".join(parts)


def _paragraphs(said: list[str]) -> str:
    starts = range(0, len(said), PARAGRAPH_SENTENCES)
    return "\n\n".join(" ".join(said[at : at + PARAGRAPH_SENTENCES]) for at in starts) + "\n"
