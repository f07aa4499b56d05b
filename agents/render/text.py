"""The pieces of Markdown that several kinds of reply share."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from agents.contract import Reply
from agents.editorial.checks.text.excerpts import excerpt, shortened
from agents.editorial.document.display.citations import Citations, named
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import Note, Ruling
from agents.editorial.model.research import Research
from agents.messages import say

UNREADABLE_SHOWN = 40


def markdown(language: str, key: str, /, **values: object) -> str:
    """A fixed message whose blanks are filled with inert text."""
    inert = {name: it if isinstance(it, int) else plain(str(it)) for name, it in values.items()}
    return say(language, key, **inert)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def and_more(language: str, total: int, shown: int) -> str:
    """The line under a list that was cut short, or nothing if it is whole."""
    return say(language, "review.more", count=total - shown) if total > shown else ""


def notes_list(notes: Iterable[Note]) -> str:
    return bullets(f"**{plain(note.author)}**: {plain(note.text)}" for note in notes)


def rulings_list(language: str, rulings: Iterable[Ruling]) -> str:
    return "\n".join(
        markdown(
            language,
            f"ruling.{'applied' if each.applied else 'partly' if each.partly else 'not_applied'}",
            author=each.note.author,
            note=each.note.text,
            why=each.why,
        )
        for each in rulings
    )


def finding_text(finding: Finding) -> str:
    claim = f"⚠️ {plain(shortened(finding.text))} — " if finding.text else "⚠️ "
    return paragraphs(f"{claim}**{plain(finding.message)}**", _quoted_passage(finding))


def quoted_for(claim: str, passage: Passage | None) -> str:
    """The part of the passage that bears on a claim, as a quotation."""
    return _quoted_passage(Finding(rule="", line=0, text=claim, message="", passage=passage))


def _quoted_passage(finding: Finding) -> str:
    if not finding.passage:
        return ""
    words = " ".join(re.sub(r"(?m)^#+ ", "", excerpt(finding)).split())
    return f"> {plain(words)} — {named(finding.passage.source, [finding.passage.pages])}"


def unsourced_warning(language: str, research: Research) -> str:
    key = "partly_unsourced" if research.passages else "unsourced"
    return say(language, f"research.{key}") if research.from_memory else ""


def source_list(language: str, citations: Citations) -> str:
    listing = citations.source_list()
    return listing and f"## {say(language, 'heading.sources')}\n\n{listing}"


def unreadable_text(language: str, causes: Mapping[str, str]) -> str:
    lines = [
        say(
            language,
            "source.unreadable",
            name=plain(name),
            cause=say(language, f"unreadable.{why}"),
        )
        for name, why in islice(causes.items(), UNREADABLE_SHOWN)
    ]
    return paragraphs(*lines, and_more(language, len(causes), len(lines)))


def omissions_text(language: str, pages: Iterable[Page]) -> str:
    """Names the parts of these sources that were not read."""
    lines = (line for page in pages for line in page.warnings(language))
    return paragraphs(*map(plain, islice(dict.fromkeys(lines), UNREADABLE_SHOWN)))


def unreadable_notice(language: str, causes: Mapping[str, str], read: Iterable[Page] = ()) -> Reply:
    """Names the sources that could not be read, and what was left out of those that could."""
    body = paragraphs(unreadable_text(language, causes), omissions_text(language, read))
    return Reply(kind="notice", language=language, body=body)
