"""Made-up sources and drafts of any size, the same in every run."""

import io
import random
import re
from pathlib import Path

import pptx
import xlsxwriter

from tests.agents.sources.documents import lines, pdf, run, word

_SUBJECTS = ("pilots", "launches", "tugs", "agents", "trainees", "berths", "cranes", "buoys")
_VERBS = ("schedules", "books", "inspects", "counts", "charges", "trains", "moves", "lists")
_TIMES = ("at high tide", "in winter", "before dawn", "each week", "in fog", "on request")
SENTENCE_WORDS, PARAGRAPH_SENTENCES, SECTION_PARAGRAPHS = 10, 5, 6
WRONG_FIGURE = "947"


def sentences(count: int, seed: int = 0) -> list[str]:
    pick = random.Random(seed)
    return [
        f"Harbour H{pick.randrange(10_000)} {pick.choice(_VERBS)} its {pick.randrange(2, 900)} "
        f"{pick.choice(_SUBJECTS)} {pick.choice(_TIMES)} by radio."
        for _ in range(count)
    ]


def text_file(megabytes: int) -> bytes:
    return _paragraphs(sentences(megabytes * 20_000)).encode()[: megabytes * 10**6]


def report(pages: int) -> bytes:
    return pdf(*(lines(*sentences(45, page)) for page in range(pages)), title="Harbour report")


def workbook(rows: int) -> bytes:
    pick = random.Random(0)
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Calls")
        formats = ("yyyy-mm-dd", "#,##0", "0.0%", "£#,##0.00")
        day, count, share, money = (book.add_format({"num_format": it}) for it in formats)
        sheet.write_row(0, 0, ("Harbour", "Kind", "When", "Day", "Calls", "Late", "Fee", "Berth"))
        for row in range(1, rows + 1):
            sheet.write_row(row, 0, (f"H{row}", pick.choice(_SUBJECTS), pick.choice(_TIMES)))
            sheet.write(row, 3, pick.randrange(43_000, 46_000), day)
            sheet.write(row, 4, pick.randrange(9000), count)
            sheet.write(row, 5, pick.randrange(1000) / 1000, share)
            sheet.write(row, 6, pick.randrange(90_000) / 100, money)
            sheet.write(row, 7, pick.randrange(40))
    return saved.getvalue()


def transcript(hours: int) -> bytes:
    """A caption every three seconds, and a new speaker every half minute."""

    def at(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}.000"

    cues = (
        f"{at(3 * n)} --> {at(3 * n + 3)}\n<v {('Pilot', 'Agent')[n // 10 % 2]}>{said}"
        for n, said in enumerate(sentences(hours * 1200))
    )
    return "\n\n".join(["WEBVTT", *cues]).encode()


def word_file(pages: int) -> bytes:
    return word("".join(f"<w:p>{run(' '.join(sentences(5, n)))}</w:p>" for n in range(pages * 9)))


def deck(slides: int) -> bytes:
    made = pptx.Presentation()
    for number in range(slides):
        title, body = made.slides.add_slide(made.slide_layouts[1]).placeholders
        title.text, body.text = "Harbours", "\n".join(sentences(6, number))
    made.save(saved := io.BytesIO())
    return saved.getvalue()


def web_page(words: int) -> bytes:
    paragraphs = _paragraphs(sentences(words // SENTENCE_WORDS)).replace("\n\n", "</p><p>")
    return f"<html><body><article><h1>Harbours</h1><p>{paragraphs}</p></article>".encode()


def table_page(rows: int) -> bytes:
    pick = random.Random(0)
    cells = ("".join(f"<td>{pick.randrange(99)}</td>" for _ in range(6)) for _ in range(rows))
    body = "".join(f"<tr><td>{pick.choice(_TIMES)}</td>{row}</tr>" for row in cells)
    return f"<html><body><h1>Calls</h1><table>{body}</table>".encode()


def library(folder: Path, files: int) -> Path:
    for number in range(files):
        path = folder / f"library/shelf-{number // 100}/note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Note {number}\n\n{_paragraphs(sentences(30, number))}")
    return folder / "library"


def draft(words: int, source: str | None = None, seed: int = 0) -> str:
    """With a source, it quotes and cites each sentence of the draft that has none."""
    said = sentences(words // SENTENCE_WORDS, seed)
    if source:
        said = [f'"{each[:-1]}" ([log]({source})).' for each in said]
    step = PARAGRAPH_SENTENCES * SECTION_PARAGRAPHS
    parts = (
        f"## {f'Part {at // step}' if at else 'Figures and examples'}\n\n"
        + _paragraphs(said[at : at + step])
        for at in range(0, len(said), step)
    )
    return "# How harbours schedule pilots\n\n" + "\n".join(parts)


def rough_draft(words: int) -> str:
    """Nine paragraphs in ten have a typo, so a copy-edit writes each of those again."""
    blocks = enumerate(draft(words).split("\n\n"))
    return "\n\n".join(
        it.replace("by radio", "by teh radio", 1) if n % 10 else it for n, it in blocks
    )


def misquoted(text: str) -> str:
    """The text with another figure in the first sentence of each section."""
    return re.sub(r"(?m)^(## .*\n\n.*? its )\d+", rf"\g<1>{WRONG_FIGURE}", text)


def _paragraphs(said: list[str]) -> str:
    starts = range(0, len(said), PARAGRAPH_SENTENCES)
    return "\n\n".join(" ".join(said[at : at + PARAGRAPH_SENTENCES]) for at in starts) + "\n"
